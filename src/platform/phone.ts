import { type CountryCode, parsePhoneNumberFromString } from 'libphonenumber-js';
import { withoutInvisibles } from '../contract/invisibles.ts';
import { invalid } from './refusal.ts';

/** The number as E.164, or undefined when it cannot be a whole phone number. */
export function readPhone(typed: string, defaultCountry: CountryCode): string | undefined {
  // A phone's contact card and a word processor put their own spaces and dashes into a number.
  const plain = withoutInvisibles(typed)
    .replace(/\s/g, ' ')
    .replace(/\p{Dash}/gu, '-')
    .trim();
  const phone = parsePhoneNumberFromString(plain, { defaultCountry, extract: false });
  return phone?.isPossible() ? phone.number : undefined;
}

/** The same for a request's `phone` field, where empty means none. */
export function phoneField(typed: string | null | undefined, defaultCountry: CountryCode): string | null {
  if (!typed) return null;
  const phone = readPhone(typed, defaultCountry);
  if (!phone) throw invalid('phone', 'Must be a whole phone number, such as +7 900 123-45-67', 'phone');
  return phone;
}
