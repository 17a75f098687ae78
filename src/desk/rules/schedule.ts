import { Cron } from 'croner';
import type { PollFailure, SourceHealth } from '../../contract/hold-sources.ts';

/** A poll is over in well under a minute, so one this late is not coming. */
const LATE_AFTER_MS = 5 * 60_000;

/** Undefined when the pattern is unreadable or never comes round. */
export function nextPollAfter(instant: Date, source: { cron: string; timeZone: string }): Date | undefined {
  // With a colon, the library would read it as one date and not as a schedule.
  if (source.cron.includes(':')) return undefined;
  try {
    return new Cron(source.cron, { timezone: source.timeZone }).nextRun(instant) ?? undefined;
  } catch {
    return undefined;
  }
}

export function healthOf(
  source: { paused: boolean; failure: PollFailure | null; nextPollAt: Date; lastGoodAt: Date | null },
  now: Date,
): SourceHealth {
  if (source.paused) return 'paused';
  if (source.failure) return 'failing';
  if (now.getTime() - source.nextPollAt.getTime() > LATE_AFTER_MS) return 'stale';
  return source.lastGoodAt ? 'ok' : 'waiting';
}
