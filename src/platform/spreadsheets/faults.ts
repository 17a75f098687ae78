import { MAX_ROWS } from '../../contract/import-limits.ts';
import type { FileFault, RowError } from '../../contract/spreadsheets.ts';
import { Refusal } from '../refusal.ts';

type Facts = RowError['facts'];

const MESSAGES: Record<FileFault, string> = {
  unreadable: 'The file cannot be read. Save it again as XLSX, or as CSV in UTF-8.',
  old_workbook: 'This is an XLS workbook, or one with a password. Save it as XLSX without a password.',
  no_headings: 'No row has the headings {value}. If they are there, save the file as XLSX, or as CSV in UTF-8.',
  no_rows: 'There are no rows under the headings.',
  several_sheets: 'Several sheets have these headings: {value}. Leave one.',
  missing_column: 'The column "{value}" is missing.',
  repeated_column: 'Two columns mean "{value}". Leave one.',
  broken_quotes: 'A quotation mark is not closed, or text follows it.',
  extra_cells: 'The row has more cells than there are headings. Put quotation marks around text that has a separator.',
  empty: 'The cell is empty.',
  too_long: 'The text is longer than {limit} characters.',
  too_many_names: 'The cell has more than {limit} names.',
  garbled: '"{value}" has damaged characters. Save the original again as XLSX, or as CSV in UTF-8.',
  formula_error: 'The cell holds the error {value} in place of a value.',
  no_letters: '"{value}" is not a name.',
  not_text: 'The spreadsheet turned this into a date or a flag. Format the column as text and type it again.',
  rounded: 'The spreadsheet rounded this to {value}. Format the column as text and type it again.',
  date: '"{value}" is not a date. Write it as 05.04.2027 or 2027-04-05.',
  ambiguous_date: 'In "{value}" either number could be the month. Write it as 05.04.2027 or 2027-04-05.',
  time: '"{value}" is not a time. Write it as 9:30.',
  ambiguous_time: '"{value}" could be hours and minutes, or a fraction of an hour. Write it as 9:30.',
  number: '"{value}" is not a whole number from {least} to {limit}.',
  phone: '"{value}" is not one whole phone number. Write it as +7 900 123-45-67.',
  email: '"{value}" is not one e-mail address.',
  deep_department: 'A department may be {limit} levels deep.',
  repeated_person: 'The personnel number {value} is also in row {otherRow}.',
  time_zone: '"{value}" is not a time zone. Write it as Europe/Moscow.',
  zone_needed: 'The location "{value}" is new, so it needs a time zone, such as Europe/Moscow.',
  zone_differs: 'This location is in {other}, not in {value}.',
  ambiguous_name: 'More than one is named "{value}". Rename one of them, then import again.',
  not_yours: 'Your role does not cover "{value}".',
  ends_before_start: 'The shift does not end after it starts. Write a night shift as two rows, one for each date.',
  shorter_than_visit: 'The shift is shorter than one visit of {value} minutes.',
  skipped_time: '{value} does not exist in {other}: the clocks go forward then.',
  repeated_slot: 'The slot at {when} is also in row {otherRow}.',
  course_differs:
    'The meetings of a course share specialist, room and capacity, and do not overlap. See row {otherRow}.',
  long_course: 'A course may have {limit} meetings.',
  resource_busy: '"{value}" is in two places at {when}: here and in row {otherRow}.',
  resource_taken: '"{value}" already has a slot at {when} that this file does not replace.',
  below_booked: 'The slot at {when} has {taken} booked, which is more than {value}.',
  booked: '{value} at {when} has {taken} booked and is not in the file. Send booked=keep or booked=withdraw.',
  other_name: 'This number belongs to "{other}", not to "{value}". Send same={key} or different={key}.',
};

const MAX_LISTED = 200;
const MAX_QUOTED = 200;

/** Collects what is wrong in a file, so that the organiser can mend it all at once. */
export class Faults {
  readonly #listed: RowError[] = [];
  readonly #seen = new Set<string>();
  #count = 0;

  /** Where the row with this number is. */
  placeOf(row: number): { sheet?: string; row: number } {
    return { row };
  }

  get count(): number {
    return this.#count;
  }

  add(row: number, column: string, reason: FileFault, given: Facts = {}): this {
    // A row makes many slots, and they tend to be wrong in the same way.
    const key = `${row} ${column} ${reason}`;
    if (row > 0 && this.#seen.has(key)) return this;
    this.#seen.add(key);
    if (++this.#count > MAX_LISTED) return this;
    const facts = { ...given };
    if (typeof facts.value === 'string') facts.value = facts.value.slice(0, MAX_QUOTED);
    const message = MESSAGES[reason].replace(/\{(\w+)\}/g, (_, name: string) => String(facts[name]));
    this.#listed.push({ row, column, message, reason, facts });
    return this;
  }

  refusal(): Refusal {
    const errors = this.#listed.toSorted((a, b) => a.row - b.row);
    return new Refusal('invalid_file', { detail: 'Nothing was saved. See `errors`.', errors, errorCount: this.#count });
  }

  refuseIfAny(): void {
    if (this.#count > 0) throw this.refusal();
  }
}

export function badFile(reason: FileFault, facts?: Facts): Refusal {
  return new Faults().add(0, '', reason, facts).refusal();
}

export function tooManyRows(): Refusal {
  return new Refusal('too_large', { reason: 'rows', limit: MAX_ROWS, detail: `A file may have ${MAX_ROWS} rows.` });
}
