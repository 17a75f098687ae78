import type { Period } from '../contract/slots.ts';
import type { Times } from './rules/model.ts';

/** The periods in a `times` column, which the database gives as `{["2027-04-05 07:00:00+00","…"),…}`. */
export function readTimes(multirange: string): Period[] {
  return Array.from(multirange.matchAll(/"([^"]+)","([^"]+)"/g), ([, start, end]) => ({
    start: new Date(start!),
    end: new Date(end!),
  }));
}

export function writeTimes(times: Times): string {
  const iso = (instant: number): string => new Date(instant).toISOString();
  return `{${times.map(([start, end]) => `[${iso(start)},${iso(end)})`).join(',')}}`;
}
