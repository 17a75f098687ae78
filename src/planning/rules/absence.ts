import type { Absence } from '../../contract/planning.ts';
import { invalid } from '../../platform/refusal.ts';
import { addTo } from './grouping.ts';
import type { SlotShape } from './slot.ts';
import { overlap, type Span } from './spans.ts';
import { MINUTE, type WallClock } from './wall-clock.ts';

export type Placed = Pick<SlotShape, 'locationId' | 'spans' | 'resourceIds' | 'substitutions'>;

export function checkAbsence({ firstDate, from, lastDate, to }: Absence): void {
  if (lastDate < firstDate) throw invalid('lastDate', 'Must not be before the first date', 'before_first_date');
  if (lastDate === firstDate && to <= from) throw invalid('to', 'Must be after the start', 'not_after_start');
}

/** The absence on one location's clock. An edge that a clock change skips is where the clock would have shown it. */
export function spanAway({ firstDate, from, lastDate, to }: Absence, clock: WallClock): Span {
  const at = (date: string, minutes: number): number =>
    clock.instant({ date, minutes }) ?? at(date, minutes - 60) + 60 * MINUTE;
  return { start: at(firstDate, from), end: at(lastDate, to) };
}

/** Tells whether a specialist or room is away at any time within a span, by a location's clock. */
export function awayFinder(
  absences: readonly Absence[],
): (resourceId: string, span: Span, clock: WallClock) => boolean {
  const byResource = new Map<string, Absence[]>();
  for (const absence of absences) addTo(byResource, absence.resourceId, absence);
  return (resourceId, span, clock) =>
    byResource.get(resourceId)?.some((absence) => overlap(span, spanAway(absence, clock))) ?? false;
}

/**
 * Someone whose visits are shifted within the period is late or leaves early, and is at work for those visits.
 * Gives the part of the period that is left before or after them, if any.
 */
export function leftAfterShift(
  absence: Absence,
  shifted: readonly { span: Span; clock: WallClock }[],
  way: 'later' | 'earlier',
): Absence | undefined {
  let left = absence;
  for (const { span, clock } of shifted) {
    const away = spanAway(left, clock);
    if (!overlap(span, away)) continue;
    if (way === 'later' ? span.start <= away.start : span.end >= away.end) return undefined;
    const { date, minutes } = clock.read(way === 'later' ? span.start : span.end);
    left = way === 'later' ? { ...left, lastDate: date, to: minutes } : { ...left, firstDate: date, from: minutes };
  }
  return left;
}
