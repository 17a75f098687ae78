import { instantsAt } from '../../src/contract/zone-offsets.ts';
import type { Moment } from './formats.ts';
import { offsetAt, wallAsUtc } from './zones.ts';

// Without Temporal: its polyfill would take a tenth of all that a visitor's page may load.

const DAY_MS = 86_400_000;

/** `2027-04-05T09:00` on that zone's clocks. */
export function wallTime(moment: Moment, timeZone: string): string {
  return wallAsUtc(moment, timeZone).toISOString().slice(0, 16);
}

/** The instant of a wall time, the earlier of two; null when it is empty or half typed, or a clock change skips it. */
export function instantAt(wall: string, zone: string): string | null {
  const asUtc = Date.parse(`${wall}Z`);
  if (!/^[1-9]\d{3}-/.test(wall) || Number.isNaN(asUtc)) return null;
  const { exact } = instantsAt(asUtc, (instant) => offsetAt(instant, zone));
  return exact === null ? null : new Date(exact).toISOString();
}

/** When a date such as `2027-04-05` begins in a zone, or the one so many days later. */
export function startOfDay(date: string, zone: string, daysLater = 0): string {
  const { nearest } = instantsAt(Date.parse(date) + daysLater * DAY_MS, (instant) => offsetAt(instant, zone));
  return new Date(nearest).toISOString();
}
