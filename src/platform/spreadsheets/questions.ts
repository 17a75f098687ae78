import { IGNORE, type LayoutChoice } from '../../contract/file-layout.ts';
import { invalid } from '../refusal.ts';
import type { Sheet } from './choose-sheets.ts';
import type { Faults } from './faults.ts';
import { bare, entriesOf } from './headings.ts';
import { headingRowOf } from './sheet-table.ts';
import type { FileColumn, TableKind } from './table-kind.ts';
import { shown } from './values.ts';

export function checkMeanings<Key extends string>({ columns = {} }: LayoutChoice, kind: TableKind<Key>): void {
  const meanings = [...Object.keys(kind.columns), IGNORE];
  if (Object.values(columns).some((meaning) => !meanings.includes(meaning)))
    throw invalid('columns', `Each value must be one of ${meanings.join(', ')}`, 'unknown_meaning');
}

/** What must be said about the file as a whole before its rows can be read. */
export function askAboutSheets<Key extends string>(sheets: Sheet<Key>[], choice: LayoutChoice, faults: Faults): void {
  const ids = new Set(sheets.flatMap(({ columns }) => columns.map(({ id }) => bare(id))));
  for (const value of Object.keys(choice.columns ?? {}))
    if (!ids.has(bare(value))) faults.add(0, value, 'unknown_column', { value });
  for (const value of choice.sheets ?? [])
    if (!sheets.some(({ grid }) => grid.name === value)) faults.add(0, '', 'unknown_sheet', { value });
  for (const { grid, question } of sheets) if (question) faults.add(0, '', 'unclear_sheet', { value: grid.name });
}

/** The same for a sheet that is to be read. `offset` is what `Faults` adds to the numbers of its rows. */
export function askAboutColumns<Key extends string>(
  sheet: Sheet<Key>,
  offset: number,
  kind: TableKind<Key>,
  faults: Faults,
): void {
  const { columns, missing, groupings, sorted } = sheet;
  const row = offset + headingRowOf(sheet);
  const found = columns.flatMap(({ heading }) => heading || []).join(', ');
  const language = /\p{Script=Cyrillic}/u.test(found) ? 'ru' : 'en';
  const required = entriesOf(kind.columns).filter(([, column]) => column.required);
  if (missing.length === required.length) {
    const names = (of: 'ru' | 'en'): string => required.map(([, column]) => column[of]).join(', ');
    return void faults.add(0, '', 'no_headings', { value: names('en'), ru: names('ru'), found: found || '—' });
  }
  for (const key of missing) {
    const value = kind.columns[key][language];
    faults.add(row, value, 'missing_column', { value, meaning: key, found });
  }

  const real = columns.filter(({ letter }) => letter);
  for (const column of columns) {
    const { id, meaning, question } = column;
    const rival = column.letter && real.find((other) => other !== column && clash(other, column, kind));
    if (rival && meaning && rival.at < column.at)
      faults.add(row, id, 'repeated_column', { value: kind.columns[meaning][language], meaning });
    else if (!rival && question && column.letter)
      faults.add(row, id, 'unclear_column', { value: id, meaning: meaning! });
  }
  for (const { at, heads, unclear } of groupings) {
    const { id, meaning, question, samples } = columns.find((column) => column.at === at)!;
    if (question) faults.add(offset + heads[0]!.number, id, 'unclear_groups', { value: shown(samples[0]), id });
    else if (meaning && unclear) faults.add(offset + unclear.number, '', 'nested_groups');
  }
  for (const one of sorted)
    if (one.kind === 'other_headings') faults.add(offset + one.row.number, '', 'other_headings');
}

function clash<Key extends string>(a: FileColumn<Key>, b: FileColumn<Key>, kind: TableKind<Key>): boolean {
  if (!a.meaning || !b.meaning || (a.meaning === b.meaning && kind.columns[a.meaning].many)) return false;
  const [ofA, ofB] = [a.meaning, b.meaning].map((key) => [key, ...(kind.columns[key].standsFor ?? [])]);
  return ofA!.some((key) => ofB!.includes(key));
}
