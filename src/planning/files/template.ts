import type { Language } from '../../contract/common.ts';
import { headingsIn } from '../../platform/spreadsheets/headings.ts';
import type { Sheet } from '../../platform/spreadsheets/write.ts';
import { addDays } from '../rules/wall-clock.ts';
import { SCHEDULE_COLUMNS } from './columns.ts';

const SHIFT = {
  ru: ['Москва, офис', 'Europe/Moscow', 'Терапевт', 'Иванова Анна Петровна', '101'],
  en: ['London office', 'Europe/London', 'Check-up', 'Alice Example', '101'],
};

/** The headings and one row to copy, dated a week ahead. */
export function scheduleTemplate(language: Language, now: Date): Sheet {
  const date = addDays(now.toISOString().slice(0, 10), 7);
  const example = [...SHIFT[language], { date }, { time: '09:00' }, { time: '13:00' }, 20, 1];
  return { headings: headingsIn(language, SCHEDULE_COLUMNS), rows: [example] };
}
