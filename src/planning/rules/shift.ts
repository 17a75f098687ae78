import type { Hours } from '../../contract/planning.ts';
import { plainlyOvernight } from '../../contract/working-hours.ts';
import { cut, type Span } from './spans.ts';
import { DAY_MINUTES, MINUTE, type WallClock, wallLabel } from './wall-clock.ts';

/** Times are minutes after midnight. */
export interface WorkingHours extends Hours {
  /** An end that is not after the start is on the next day, even where that is not plain. */
  overnight?: boolean;
  breaks?: readonly Hours[];
}

export interface Shift extends WorkingHours {
  date: string;
  /** Of one visit. */
  minutes: number;
}

export type ShiftFault =
  | { reason: 'skipped_time'; column: 'from' | 'to'; value: string }
  | { reason: 'ends_before_start'; column: 'to' | 'break'; value: string }
  | { reason: 'shorter_than_visit'; column: 'minutes'; value: number };

/** A shift's visits. A row that is exactly one visit long may end on any later day. */
export function visitsOf(shift: Shift, clock: WallClock): Span[] | ShiftFault {
  const { date, from, to, minutes, breaks = [] } = shift;
  const at = (time: number, column: 'from' | 'to'): number | ShiftFault =>
    clock.instant({ date, minutes: time }) ?? {
      reason: 'skipped_time',
      column,
      value: wallLabel({ date, minutes: time }),
    };
  const first = at(from, 'from');
  if (typeof first !== 'number') return first;
  const length = minutes * MINUTE;
  const endsAfterOneVisit = clock.read(first + length).minutes === to % DAY_MINUTES;
  if (endsAfterOneVisit && breaks.length === 0) return [{ start: first, end: first + length }];

  const until = (from + minutes - to) % DAY_MINUTES === 0 ? from + minutes : endOf(shift);
  if (until === null) return { reason: 'ends_before_start', column: 'to', value: wallLabel({ date, minutes: to }) };
  const stretches = stretchesOf({ from, to: until }, breaks);
  if (typeof stretches === 'number') return { reason: 'ends_before_start', column: 'break', value: date };
  const visits: Span[] = [];
  for (const stretch of stretches) {
    const [start, end] = [at(stretch.from, 'from'), at(stretch.to, 'to')];
    if (typeof start !== 'number') return start;
    if (typeof end !== 'number') return end;
    visits.push(...(isOneVisit(stretch, minutes) ? [{ start, end }] : cut({ start, end }, length)));
  }
  return visits.length > 0 ? visits : { reason: 'shorter_than_visit', column: 'minutes', value: minutes };
}

/** In minutes after the first day's midnight; null when the hours look like a slip. */
export function endOf({ from, to, overnight }: WorkingHours): number | null {
  if (to > from) return to;
  return (overnight && from < DAY_MINUTES) || plainlyOvernight(from, to) ? to + DAY_MINUTES : null;
}

/** The hours less the breaks, or the index of a break that does not end after it starts. */
export function stretchesOf({ from, to: until }: Hours, breaks: readonly Hours[]): Hours[] | number {
  const night = until > DAY_MINUTES;
  const pauses = breaks.map((pause) => {
    const length =
      pause.to - pause.from + (plainlyOvernight(pause.from, pause.to) && until >= DAY_MINUTES ? DAY_MINUTES : 0);
    const start = pause.from + (night && pause.from + length <= from ? DAY_MINUTES : 0);
    return { from: start, to: start + length };
  });
  const backwards = pauses.findIndex((pause) => pause.to <= pause.from);
  if (backwards >= 0) return backwards;
  const stretches: Hours[] = [];
  let at = from;
  for (const pause of [...pauses.sort((a, b) => a.from - b.from), { from: until, to: until }]) {
    if (at < Math.min(pause.from, until)) stretches.push({ from: at, to: Math.min(pause.from, until) });
    at = Math.max(at, pause.to);
  }
  return stretches;
}

/** A whole day or night is one visit by the wall clock, also when the clocks make it an hour longer or shorter. */
export function isOneVisit({ from, to }: Hours, minutes: number): boolean {
  return to >= DAY_MINUTES && to - from === minutes;
}
