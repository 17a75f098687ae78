import { inMajorUnits, minorDigits } from '../../src/contract/money.ts';

/** Why a typed sum was not understood. */
export type AmountFault = 'unreadable' | 'tooPrecise' | 'unclear';

/** Whole units, in threes if they are grouped at all, and a fraction after another mark than the groups have. */
const SUM = /^(?<whole>\d*|[1-9]\d{0,2}(?<group>[ .,'’])\d{3}(?:\k<group>\d{3})*)(?:(?<point>[.,])(?<fraction>\d*))?$/;
/** `3.000` or `4,800`: thousands to some, a fraction to others. */
const EITHER = /^[1-9]\d{0,2}([.,])\d{3}$/;

/**
 * A sum as people type or paste it, in minor units; null if nothing is typed. Nothing is rounded or dropped. `point` is
 * the decimal mark of the interface's language.
 */
export function readAmount(typed: string, currency: string, point: string): number | null | AmountFault {
  if (typed.trim() === '') return null;
  const digits = minorDigits(currency);
  const sign = new RegExp(`\\p{Sc}|${currency}${currency === 'RUB' ? '|р(уб)?\\.?$' : ''}`, 'iu');
  const text = typed.trim().replace(sign, '').replace(/\s+/g, ' ').trim();
  const mark = EITHER.exec(text)?.[1];
  // Three digits cannot be kopecks or cents, but they can be a dinar's fils.
  if (mark && digits < 3) return Number(text.replace(mark, '')) * 10 ** digits;
  if (mark && mark !== point) return 'unclear';

  const parts = SUM.exec(text)?.groups;
  if (!parts || !/\d/.test(text) || (parts.point && parts.point === parts.group)) return 'unreadable';
  const { whole = '', fraction = '' } = parts;
  if (/[1-9]/.test(fraction.slice(digits))) return 'tooPrecise';
  const amountMinor = Number(whole.replace(/\D/g, '') + fraction.slice(0, digits).padEnd(digits, '0'));
  return Number.isSafeInteger(amountMinor) ? amountMinor : 'unreadable';
}

/** What a field starts with: `4800` or `4800,50`. */
export function typeAmount(amountMinor: number | null, currency: string, point: string): string {
  if (amountMinor === null) return '';
  const major = inMajorUnits(amountMinor, currency);
  return major.toFixed(Number.isInteger(major) ? 0 : minorDigits(currency)).replace('.', point);
}
