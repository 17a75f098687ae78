import { serverNow } from '../../ui/clock.ts';
import { useFormat } from '../../ui/format.ts';
import { localDate } from '../../ui/formats.ts';
import type { Plan } from './plan.tsx';

// Planning works in a location's own dates and times, as `2027-04-05` and `09:30`. Format a date in the zone `UTC`.

export const DATE_INPUT = { type: 'date', min: '2000-01-01', max: '2189-12-31' };

/** `5 Apr, 09:00` */
export function useMeetingText(): (meeting: { date: string; from: string }) => string {
  const format = useFormat();
  return ({ date, from }) => `${format.date(date, 'UTC')}, ${from}`;
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);
}

/** Monday is 1. */
export function weekdayOf(date: string): number {
  return new Date(date).getUTCDay() || 7;
}

export function minutesOf(time: string): number {
  return Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
}

export function todayAt({ locations }: Plan, locationId?: string | null): string {
  const location = locations.find(({ id }) => id === locationId) ?? locations[0];
  return localDate(serverNow(), location?.timeZone ?? 'UTC');
}

/** The dates on which these locations have slots, in order. */
export function datesWithSlots({ days }: Plan, isWanted: (locationId: string) => boolean = () => true): string[] {
  return [...new Set(days.filter(({ locationId }) => isWanted(locationId)).flatMap(({ dates }) => dates))].sort();
}
