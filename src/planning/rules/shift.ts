import { cut, type Span } from './spans.ts';
import { DAY_MINUTES, MINUTE, type WallClock, wallLabel } from './wall-clock.ts';

/** Times are minutes after the date's midnight. */
export interface Shift {
  date: string;
  from: number;
  to: number;
  /** Of one visit. */
  minutes: number;
}

export type ShiftFault =
  | { reason: 'skipped_time'; column: 'from' | 'to'; value: string }
  | { reason: 'ends_before_start'; column: 'to'; value: string }
  | { reason: 'shorter_than_visit'; column: 'minutes'; value: number };

/**
 * A shift's visits. An end before the start is far more often a slip than a night shift, so it is taken for a later
 * day only at midnight, or when the row is exactly one visit long.
 */
export function visitsOf({ date, from, to, minutes }: Shift, clock: WallClock): Span[] | ShiftFault {
  const start = clock.instant({ date, minutes: from });
  if (start === null) return { reason: 'skipped_time', column: 'from', value: wallLabel({ date, minutes: from }) };
  const length = minutes * MINUTE;
  if (clock.read(start + length).minutes === to % DAY_MINUTES) return [{ start, end: start + length }];

  const until = { date, minutes: to === 0 ? DAY_MINUTES : to };
  if (until.minutes <= from) return { reason: 'ends_before_start', column: 'to', value: wallLabel(until) };
  const end = clock.instant(until);
  if (end === null) return { reason: 'skipped_time', column: 'to', value: wallLabel(until) };
  const visits = cut({ start, end }, length);
  return visits.length > 0 ? visits : { reason: 'shorter_than_visit', column: 'minutes', value: minutes };
}
