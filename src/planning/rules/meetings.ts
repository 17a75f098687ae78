import type { Meeting, ShownMeeting } from '../../contract/planning.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Span } from './spans.ts';
import { MINUTE, type Wall, type WallClock, wallLabel } from './wall-clock.ts';

const LAST_INSTANT = Date.UTC(2199, 0);

/** A time that a clock change skips is refused by name, as the request's `field`. */
export function instantOrRefuse(clock: WallClock, wall: Wall, field: string): number {
  const instant = clock.instant(wall);
  if (instant !== null && instant > 0 && instant < LAST_INSTANT) return instant;
  const { timeZone } = clock;
  const when = wallLabel(wall);
  const [reason, message] =
    instant === null
      ? ['skipped_wall_time', `${when} does not exist in ${timeZone}: the clocks go forward then`]
      : ['out_of_range', `${when} is not within the years 1970 to 2198`];
  throw new Refusal('invalid_request', { reason, detail: message, when, timeZone, fields: [{ field, message }] });
}

export function spanOf({ date, from, minutes }: Meeting, clock: WallClock, field: string): Span {
  const start = instantOrRefuse(clock, { date, minutes: from }, field);
  return { start, end: start + minutes * MINUTE };
}

export function meetingOf({ start, end }: Span, clock: WallClock): ShownMeeting {
  const { date, minutes: from } = clock.read(start);
  return { date, from, to: clock.read(end).minutes, minutes: Math.ceil((end - start) / MINUTE) };
}

/** Moves a span along the wall clock, so that a week later is the same time of day whatever the clocks did. */
export function shifted({ start, end }: Span, minutes: number, clock: WallClock, field: string): Span {
  const wall = clock.read(start);
  const moved = instantOrRefuse(clock, { date: wall.date, minutes: wall.minutes + minutes }, field) + (start % MINUTE);
  return { start: moved, end: moved + end - start };
}

/** Nobody can come to a visit that is moved to before now. Meetings that were there already may be over. */
export function refusePast(before: readonly Span[], after: readonly Span[], now: number): void {
  const over = (spans: readonly Span[]): number => spans.filter(({ end }) => end <= now).length;
  if (over(after) > over(before))
    throw new Refusal('too_late', { reason: 'into_the_past', detail: 'A booked slot cannot be moved into the past.' });
}
