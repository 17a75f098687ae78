import { parsePhoneNumberFromString } from 'libphonenumber-js/min';

/** `+7 900 123 45 67`. Another system's number may have no country, and stays as it was written. */
export function formatPhone(phone: string): string {
  const read = parsePhoneNumberFromString(phone, { extract: false });
  return read?.isPossible() && !read.ext ? read.formatInternational() : phone;
}
