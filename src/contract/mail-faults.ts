/** What a mail error is when it is not a code such as `EENVELOPE 550 5.4.5`. */
export const ENCRYPTION_FAULTS = {
  expired: 'certificate has expired or is not yet valid',
  otherHost: 'certificate is for another host',
  untrusted: 'certificate is not trusted',
  wrongPort: 'port does not speak TLS',
  notOffered: 'encryption is not offered',
} as const;
