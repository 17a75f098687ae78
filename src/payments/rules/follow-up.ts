const SOONEST_MS = 10_000;
const LATEST_MS = 3_600_000;

/** A bank debit through Stripe may take two weeks to clear. After this only a callback makes us look again. */
export const FOLLOW_ATTEMPTS_FOR_MS = 30 * 86_400_000;

/** When to ask a provider again: often while the payer is likely to be waiting, and hourly in the end. */
export function nextCheck(createdAt: Date, now: Date): Date {
  const age = now.getTime() - createdAt.getTime();
  return new Date(now.getTime() + Math.min(Math.max(age / 4, SOONEST_MS), LATEST_MS));
}
