import type { CountryCode } from 'libphonenumber-js';
import { Email } from '../../../contract/common.ts';
import type { RosterRow } from '../apply-roster.ts';
import { namesIn } from '../../rules/department-path.ts';
import { readPhone } from '../../../platform/phone.ts';
import { fold } from '../../../platform/search-text.ts';
import { readTable, type Table } from '../../../platform/spreadsheets/read.ts';
import type { Upload } from '../../../platform/spreadsheets/upload.ts';
import { digitsOf, type Reader, textOf, Unreadable } from '../../../platform/spreadsheets/values.ts';
import { ROSTER_COLUMNS, type RosterColumn } from './columns.ts';

export interface RosterFile extends Omit<Table<RosterColumn>, 'rows'> {
  people: (RosterRow & { row: number })[];
}

const MAX_DEPARTMENT_DEPTH = 20;

/**
 * The file's people, or a refusal that lists its faults. A row needs a personnel number, unless it is about one of the
 * `unnumbered`: the folded names of members who have none, and whom our own export lists.
 */
export async function readRoster(
  { bytes }: Upload,
  country: CountryCode,
  unnumbered: ReadonlySet<string>,
): Promise<RosterFile> {
  const { rows, headings, faults, ignoredColumns } = await readTable<RosterColumn>(bytes, ROSTER_COLUMNS);
  const unlisted = new Set(unnumbered);
  const rowOf = new Map<string, number>();
  const phone = phoneIn(country);

  const people = await rows((cell, row) => {
    // A column that the file does not have leaves that field alone; an empty cell clears it.
    const optional = (key: RosterColumn, reader: Reader<string>): string | null | undefined =>
      headings[key] === undefined ? undefined : cell(key, reader);
    const before = faults.count;
    const value = cell('personnelNumber', digitsOf(64));
    const missing = value === null && faults.count === before;
    const name = cell('name', personName) ?? '';
    const otherRow = value && rowOf.get(value);
    if (missing && !unlisted.delete(fold(name))) faults.add(row, headings.personnelNumber!, 'empty');
    else if (otherRow) faults.add(row, headings.personnelNumber!, 'repeated_person', { value, otherRow });
    else if (value) rowOf.set(value, row);
    return {
      row,
      personnelNumber: value,
      name,
      department: optional('department', department),
      workplace: optional('workplace', textOf(200)),
      email: optional('email', email),
      phone: optional('phone', phone),
    };
  });
  faults.refuseIfAny();
  return { people, headings, faults, ignoredColumns };
}

/** A row of totals, or swapped columns, would otherwise make people named by numbers. */
const personName: Reader<string> = (value) => {
  const name = textOf(200)(value);
  return name instanceof Unreadable || /\p{L}/u.test(name) ? name : new Unreadable('no_letters');
};

const department: Reader<string> = (value) => {
  const path = textOf(500)(value);
  if (path instanceof Unreadable || namesIn(path).length <= MAX_DEPARTMENT_DEPTH) return path;
  return new Unreadable('deep_department', { limit: MAX_DEPARTMENT_DEPTH });
};

/** An address copied from a mail program may come as `Name <address>` or as a link. */
const email: Reader<string> = (value) => {
  const text = textOf(500)(value);
  if (text instanceof Unreadable) return text;
  return Email.safeParse(text.replace(/^mailto:|^[^<@]*<([^>]*)>$/i, '$1')).data ?? new Unreadable('email');
};

function phoneIn(country: CountryCode): Reader<string> {
  return (value) => {
    const text = digitsOf(40)(value);
    if (text instanceof Unreadable) return text;
    return readPhone(text, country) ?? new Unreadable('phone');
  };
}
