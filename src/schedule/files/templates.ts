import type { Language } from '../../contract/common.ts';
import { headingsIn } from '../../platform/spreadsheets/headings.ts';
import type { Sheet } from '../../platform/spreadsheets/write.ts';
import { addDays } from '../rules/wall-clock.ts';
import { ROSTER_COLUMNS, SCHEDULE_COLUMNS } from './columns.ts';

const SHIFT = {
  ru: ['Москва, офис', 'Europe/Moscow', 'Терапевт', 'Иванова Анна Петровна', '101'],
  en: ['London office', 'Europe/London', 'Check-up', 'Alice Example', '101'],
};

const PERSON = {
  ru: ['00417', 'Иванов Пётр Сергеевич', 'Производство / Цех 1', 'Москва', 'ivanov@example.com', '+7 900 000-00-01'],
  en: ['00417', 'Peter Example', 'Production / Shop 1', 'London', 'peter@example.com', '+44 20 7946 0001'],
};

/** The headings and one row to copy, dated a week ahead. */
export function scheduleTemplate(language: Language, now: Date): Sheet {
  const date = addDays(now.toISOString().slice(0, 10), 7);
  const example = [...SHIFT[language], { date }, { time: '09:00' }, { time: '13:00' }, 20, 1];
  return { headings: headingsIn(language, SCHEDULE_COLUMNS), rows: [example] };
}

export function rosterTemplate(language: Language): Sheet {
  return { headings: headingsIn(language, ROSTER_COLUMNS), rows: [PERSON[language]] };
}
