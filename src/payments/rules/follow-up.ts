import { retryByAge } from '../../platform/retry.ts';

/** A bank debit through Stripe may take two weeks to clear. After this only a callback makes us look again. */
export const FOLLOW_ATTEMPTS_FOR_MS = 30 * 86_400_000;

/** When to ask a provider again: often while the payer is likely to be waiting, and hourly in the end. */
export function nextCheck(createdAt: Date, now: Date): Date {
  return retryByAge(createdAt, now, { least: 10_000, most: 3_600_000 });
}
