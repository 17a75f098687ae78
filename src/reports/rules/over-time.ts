import { Temporal } from 'temporal-polyfill';
import type { Report } from '../../contract/reports.ts';
import { localDateOf, offsetAt, startOfDay } from '../../platform/zones.ts';
import type { BookingCounts } from './tally.ts';

const HOUR_MS = 3_600_000;
const HOURLY_UP_TO_MS = 72 * HOUR_MS;

/** How many bookings were made in each hour or day of that zone, from the first booking to the last. */
export function overTime(quarters: BookingCounts['quarters'], timeZone: string): Report['overTime'] {
  const sorted = quarters.map(({ start, count }) => ({ at: Date.parse(start), count })).sort((a, b) => a.at - b.at);
  const [first, last] = [sorted[0], sorted.at(-1)];
  if (!first || !last) return { timeZone, step: 'day', points: [] };
  const step = last.at - first.at < HOURLY_UP_TO_MS ? 'hour' : 'day';
  const points: Report['overTime']['points'] = [];
  const dayOf = (instant: number, days: number): number =>
    startOfDay(Temporal.PlainDate.from(localDateOf(new Date(instant), timeZone)).add({ days }), timeZone).getTime();
  let next = step === 'hour' ? first.at - ((first.at + offsetAt(first.at, timeZone)) % HOUR_MS) : dayOf(first.at, 0);
  for (const { at, count } of sorted) {
    while (next <= at) {
      points.push({ start: new Date(next), made: 0 });
      next = step === 'hour' ? next + HOUR_MS : dayOf(next, 1);
    }
    points.at(-1)!.made += count;
  }
  return { timeZone, step, points };
}
