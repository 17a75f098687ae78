import { asCode } from '../contract/booking-code.ts';

/** What was typed at the desk, and what else it may have been meant as. */
export function readingsOf(typed: string): string[] {
  // The start of a Russian number as people say it: 8 900… is kept as +7 900….
  const phone = /^8[\s(-]*9\d\d[\d\s()-]*$/.test(typed) ? `+7${typed.slice(1)}` : undefined;
  return [...new Set([typed, asCode(typed) ?? typed, phone ?? typed])];
}
