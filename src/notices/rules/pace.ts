/** A quiet channel may send this much of its allowance at once. */
const BURST_MS = 5000;
/** The job comes round a little after a message's time, which must not slow the next one. */
const LATENESS_MS = 1000;

/** How many messages may go now, and how far the allowance is used up once some have gone. */
export function pace(
  perMinute: number,
  paidUntil: Date,
  now: Date,
): { allowed: number; after: (sent: number) => Date } {
  const eachMs = 60_000 / perMinute;
  const from = Math.max(paidUntil.getTime(), now.getTime() - Math.max(BURST_MS, Math.ceil(eachMs) + LATENESS_MS));
  return {
    allowed: Math.max(0, Math.floor((now.getTime() - from) / eachMs)),
    after: (sent) => new Date(from + Math.ceil(sent * eachMs)),
  };
}
