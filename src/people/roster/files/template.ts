import type { Language } from '../../../contract/common.ts';
import { headingsIn } from '../../../platform/spreadsheets/headings.ts';
import type { Sheet } from '../../../platform/spreadsheets/write.ts';
import { catalogueOf } from '../../../platform/wording.ts';
import { ROSTER_COLUMNS } from './columns.ts';

export function rosterTemplate(language: Language): Sheet {
  const { name, department, workplace, email, phone } = catalogueOf(language, 'templates').person;
  return {
    headings: headingsIn(language, ROSTER_COLUMNS),
    rows: [['00417', name, department, workplace, email, phone]],
  };
}
