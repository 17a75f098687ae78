import type { DeliveryState } from '../../contract/notices.ts';
import type { MailResult } from '../../platform/mail.ts';
import { retryAfter, retryByAge } from '../../platform/retry.ts';

/** About a day in all, for a recipient whose server puts the message off. */
const RETRY_SECONDS = [5, 30, 120, 300, 900, 1800, 3600, 7200, 14_400, 28_800, 43_200];
const WHILE_HELD_UP_MS = { least: 0, most: 5 * 60_000 };
/** Or one message that the server will never take would show as an outage for good. */
const STALE_AFTER_MS = 30 * 86_400_000;

export interface Progress {
  state: DeliveryState;
  attempts: number;
  nextAttemptAt: Date | null;
  heldUp: boolean;
  error: string | null;
}

/** Where a message stands after a try. An outage does not count against it. */
export function progressAfter(
  { outcome, error }: MailResult,
  message: { attempts: number; createdAt: Date },
  downSince: Date | null,
  now: Date,
): Progress {
  const ended = { attempts: message.attempts + 1, nextAttemptAt: null, heldUp: false, error: error ?? null };
  if (outcome === 'sent') return { ...ended, state: 'sent' };
  if (outcome !== 'down') {
    const nextAttemptAt = outcome === 'deferred' ? retryAfter(RETRY_SECONDS, ended.attempts, now) : null;
    return { ...ended, state: nextAttemptAt ? 'queued' : 'failed', nextAttemptAt };
  }
  if (now.getTime() - message.createdAt.getTime() > STALE_AFTER_MS) return { ...ended, state: 'outdated' };
  const nextAttemptAt = retryByAge(downSince ?? now, now, WHILE_HELD_UP_MS);
  return { ...ended, state: 'queued', attempts: message.attempts, nextAttemptAt, heldUp: true };
}
