import type { Language } from '../../contract/common.ts';
import { headingsIn } from '../../platform/spreadsheets/headings.ts';
import type { Sheet } from '../../platform/spreadsheets/write.ts';
import { catalogueOf } from '../../platform/wording.ts';
import { addDays } from '../rules/wall-clock.ts';
import { SCHEDULE_COLUMNS } from './columns.ts';

/** The headings and one row to copy, dated a week ahead. */
export function scheduleTemplate(language: Language, now: Date): Sheet {
  const date = addDays(now.toISOString().slice(0, 10), 7);
  const { location, timeZone, service, specialist } = catalogueOf(language, 'templates').shift;
  const example = [
    location,
    timeZone,
    service,
    specialist,
    '101',
    { date },
    { time: '09:00' },
    { time: '13:00' },
    20,
    1,
  ];
  return { headings: headingsIn(language, SCHEDULE_COLUMNS), rows: [example] };
}
