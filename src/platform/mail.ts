import type { NodemailerError, Transporter } from 'nodemailer';
import { z } from 'zod';
import type { Platform } from './platform.ts';
import { parseSettings, StartError } from './settings.ts';

export interface Mail {
  to: string;
  subject: string;
  text: string;
  html?: string;
  /** Becomes the Message-ID. Give the same one on a retry, so that a mailbox can drop the duplicate. */
  id?: string;
  invitation?: { method: 'REQUEST' | 'CANCEL'; content: string };
}

export interface MailResult {
  /** `refused` is for good and `deferred` for now, both for this message alone; `down` holds for every message. */
  outcome: 'sent' | 'refused' | 'deferred' | 'down';
  /** Such as `EENVELOPE 550`. Never the server's own words, which quote the address. */
  error?: string;
}

export interface Mailer {
  from: { name: string; address: string };
  /** Never throws. Do not call it inside a transaction. */
  send: (mail: Mail) => Promise<MailResult>;
}

export const MAIL_CONNECTIONS = 4;

const SENDER = /^(?:"?(?<name>[^<>"\r\n]*?)"?\s*<(?<bracketed>[^\s<>@]+@[^\s<>@]+)>|(?<bare>[^\s<>@]+@[^\s<>@]+))$/;

const MAIL_SETTINGS = {
  SMTP_URL: z
    .url({ protocol: /^smtps?$/, hostname: /./ })
    .optional()
    .describe('write it as smtp://user:password@host:587 or smtps://user:password@host:465.'),
  MAIL_FROM: z
    .string()
    .trim()
    .regex(SENDER)
    .optional()
    .describe('write it as booking@example.com or Health week <booking@example.com>.'),
};

/** Null when no mail server is set up. Each mailer has its own connections, so a backlog in one delays no other. */
export function createMailer({ settings, server }: Pick<Platform, 'settings' | 'server'>): Mailer | null {
  const { SMTP_URL, MAIL_FROM } = parseSettings(MAIL_SETTINGS, settings.environment);
  if (!SMTP_URL) return null;
  if (!MAIL_FROM)
    throw new StartError(`The setting MAIL_FROM is needed with SMTP_URL: ${MAIL_SETTINGS.MAIL_FROM.description}`);
  const { name = '', bracketed, bare } = SENDER.exec(MAIL_FROM)!.groups!;
  const from = { name, address: (bracketed ?? bare)! };

  let transport: Promise<Transporter> | undefined;
  server.addHook('onClose', async () => (await transport)?.close());
  return {
    from,
    async send({ id, invitation, to, ...content }) {
      try {
        const smtp = await (transport ??= connect(SMTP_URL));
        await smtp.sendMail({
          ...content,
          from,
          to: { name: '', address: to },
          messageId: id && `<${id}@${from.address.split('@')[1]}>`,
          icalEvent: invitation,
          headers: { 'Auto-Submitted': 'auto-generated' },
        });
        return { outcome: 'sent' };
      } catch (error) {
        return failureOf(error as NodemailerError);
      }
    },
  };
}

async function connect(url: string): Promise<Transporter> {
  const { createTransport } = await import('nodemailer');
  return createTransport({
    url,
    pool: true,
    maxConnections: MAIL_CONNECTIONS,
    // The caller decides when to try again.
    maxRequeues: 0,
    connectionTimeout: 10_000,
    greetingTimeout: 10_000,
    socketTimeout: 20_000,
    disableFileAccess: true,
    disableUrlAccess: true,
  });
}

/**
 * Only a refusal of the recipient or the content is final. "Sign in first" (530) and "not allowed to relay" (5.7.x)
 * come at the same step, but are the operator's to mend, and the message should outlast them.
 */
function failureOf({ code, command, responseCode, response = '' }: NodemailerError): MailResult {
  const error = [code ?? 'EUNKNOWN', responseCode].filter(Boolean).join(' ');
  const aboutThisMessage = command === 'RCPT TO' || command === 'DATA';
  if (!aboutThisMessage || !responseCode || responseCode === 421 || responseCode === 530)
    return { outcome: 'down', error };
  return { outcome: responseCode >= 500 && !/^\d{3}[ -]5\.7\./.test(response) ? 'refused' : 'deferred', error };
}
