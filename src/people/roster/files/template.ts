import type { Language } from '../../../contract/common.ts';
import { headingsIn } from '../../../platform/spreadsheets/headings.ts';
import type { Sheet } from '../../../platform/spreadsheets/write.ts';
import { ROSTER_COLUMNS } from './columns.ts';

const PERSON = {
  ru: ['00417', 'Иванов Пётр Сергеевич', 'Производство / Цех 1', 'Москва', 'ivanov@example.com', '+7 900 000-00-01'],
  en: ['00417', 'Peter Example', 'Production / Shop 1', 'London', 'peter@example.com', '+44 20 7946 0001'],
};

export function rosterTemplate(language: Language): Sheet {
  return { headings: headingsIn(language, ROSTER_COLUMNS), rows: [PERSON[language]] };
}
