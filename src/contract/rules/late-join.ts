import { minorDigits } from '../money.ts';

/** Whether a course stays on sale once it has begun, and at what price. */
export type LateJoin = 'none' | 'full' | 'pro_rata';

/** What someone pays who will have `left` of a course's `all` meetings. A share is rounded down to a whole major unit. */
export function priceOnJoining(
  { amountMinor, currency }: { amountMinor: number; currency: string },
  lateJoin: LateJoin,
  { left, all }: { left: number; all: number },
): number {
  if (lateJoin !== 'pro_rata' || left >= all) return amountMinor;
  const major = 10 ** minorDigits(currency);
  return Math.floor((amountMinor * left) / (all * major)) * major;
}
