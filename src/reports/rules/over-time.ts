import type { Report } from '../../contract/reports.ts';
import { inZone } from '../../platform/zones.ts';
import type { BookingCounts } from './tally.ts';

const HOURLY_UP_TO_MS = 72 * 3_600_000;

/** How many bookings were made in each hour or day of that zone, from the first booking to the last. */
export function overTime(quarters: BookingCounts['quarters'], timeZone: string): Report['overTime'] {
  const sorted = quarters.map(({ start, count }) => ({ at: Date.parse(start), count })).sort((a, b) => a.at - b.at);
  const [first, last] = [sorted[0], sorted.at(-1)];
  if (!first || !last) return { timeZone, step: 'day', points: [] };
  const step = last.at - first.at < HOURLY_UP_TO_MS ? 'hour' : 'day';
  const points: Report['overTime']['points'] = [];
  let next = inZone(new Date(first.at), timeZone).round({ smallestUnit: step, roundingMode: 'floor' });
  for (const { at, count } of sorted) {
    while (next.epochMilliseconds <= at) {
      points.push({ start: new Date(next.epochMilliseconds), made: 0 });
      next = step === 'hour' ? next.add({ hours: 1 }) : next.add({ days: 1 }).startOfDay();
    }
    points.at(-1)!.made += count;
  }
  return { timeZone, step, points };
}
