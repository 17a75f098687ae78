import type { Formats } from '../../ui/formats.ts';
import type { Event } from '../picker/types.ts';

export function eventDates(
  { firstDate, lastDate }: Pick<Event, 'firstDate' | 'lastDate'>,
  format: Formats,
): string | undefined {
  return firstDate && lastDate ? format.dateRange(firstDate, lastDate, 'UTC') : undefined;
}
