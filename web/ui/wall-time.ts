import { formatter, type Moment } from './formats.ts';

// On Intl alone: the Temporal polyfill would take a tenth of all that a visitor's page may load.

const DAY_MS = 86_400_000;

/** `2027-04-05T09:00` on that zone's clocks. */
export function wallTime(moment: Moment, timeZone: string): string {
  const written = formatter('sv', { timeZone, dateStyle: 'short', timeStyle: 'short' }).format(new Date(moment));
  return written.replace(' ', 'T');
}

/** The instant of a wall time, the earlier of two; null when it is empty, or a clock change skips it. */
export function instantAt(wall: string, zone: string): string | null {
  if (!/^\d{4}-/.test(wall)) return null;
  return candidates(wall, zone).find((instant) => wallTime(instant, zone) === wall) ?? null;
}

/** When a date such as `2027-04-05` begins in a zone, or the one so many days later. */
export function startOfDay(date: string, zone: string, daysLater = 0): string {
  const midnight = new Date(Date.parse(date) + daysLater * DAY_MS).toISOString().slice(0, 16);
  return instantAt(midnight, zone) ?? candidates(midnight, zone)[0]!;
}

/** The wall time read with the zone's offset of a day before, and with that of a day after. */
function candidates(wall: string, zone: string): string[] {
  const asUtc = Date.parse(`${wall}Z`);
  return [asUtc - DAY_MS, asUtc + DAY_MS].flatMap((near) => {
    const offset = Date.parse(`${wallTime(near, zone)}Z`) - near;
    return Number.isNaN(offset) ? [] : new Date(asUtc - offset).toISOString();
  });
}
