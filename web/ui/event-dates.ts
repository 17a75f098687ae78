import type { Formats } from './formats.ts';
import type { Event } from './shapes.ts';

export function eventDates(
  { firstDate, lastDate }: Pick<Event, 'firstDate' | 'lastDate'>,
  format: Formats,
): string | undefined {
  return firstDate && lastDate ? format.dateRange(firstDate, lastDate, 'UTC') : undefined;
}
