import { TimeZone } from '../../contract/common.ts';
import { MAX_CAPACITY } from '../../contract/slots.ts';
import { looksLikePerson, namesOnLines } from '../../platform/spreadsheets/names.ts';
import { readTable, type Table, type TableRow } from '../../platform/spreadsheets/read.ts';
import type { Upload } from '../../platform/spreadsheets/upload.ts';
import {
  digitsOf,
  linesOf,
  oneName,
  type Reader,
  textOf,
  Unreadable,
  wholeNumber,
} from '../../platform/spreadsheets/values.ts';
import type { Shift } from '../rules/shift.ts';
import { addDays } from '../rules/wall-clock.ts';
import { NAME_SEPARATOR, type ScheduleColumn } from './columns.ts';
import { readHours } from './read-hours.ts';
import { SCHEDULE_TABLE } from './schedule-table.ts';

export interface ShiftRow extends Shift {
  row: number;
  location: string;
  timeZone: string | null;
  service: string;
  specialists: string[];
  rooms: string[];
  capacity: number;
  course: string | null;
}

export interface ScheduleFile extends Omit<Table<ScheduleColumn>, 'rows'> {
  shifts: ShiftRow[];
}

const MAX_NAMES = 10;

export async function readShifts(upload: Upload, shiftDays: number): Promise<ScheduleFile> {
  const { rows, ...table } = await readTable(upload, SCHEDULE_TABLE);
  const zone = zoneReader();
  const capacity = wholeNumber(0, MAX_CAPACITY);
  const shifts = await rows((row): ShiftRow => {
    const { cell, cells } = row;
    const [ownZone, zoneOfTimes] = [cell('timeZone', zone), zoneIn(row.heading('from')!)];
    if (ownZone && zoneOfTimes && ownZone !== zoneOfTimes)
      row.blame('from', 'zone_differs', { value: zoneOfTimes, other: ownZone });
    return {
      row: row.number,
      location: cell('location', name)!,
      timeZone: ownZone ?? zoneOfTimes,
      service: cell('service', service)!,
      specialists: specialistsOf(row),
      rooms: cells('room', names).flat(),
      ...readHours(row)!,
      capacity: cell('capacity', capacity) ?? 1,
      course: cell('course', name),
    };
  });
  if (shiftDays !== 0) for (const shift of shifts) shift.date = addDays(shift.date, shiftDays);
  return { ...table, shifts };
}

const name = textOf(200);
const service = oneName(200);

function specialistsOf({ cell, cells, blame }: TableRow<ScheduleColumn>): string[] {
  const [first, ...others] = cells('specialist', names).flat();
  const rest = [cell('firstName', name) ?? [], cell('patronymic', name) ?? []].flat();
  if (rest.length > 0 && others.length > 0) blame('specialist', 'several_people');
  return [[first ?? [], rest].flat().join(' '), ...others].filter(Boolean);
}

const names: Reader<string[]> = (value, cell) => {
  const lists =
    typeof cell === 'string' && /[\r\n]/.test(cell)
      ? cell.split(NAME_SEPARATOR.trim(), 100).map((part) => namesOnLines(linesOf(part)))
      : [[String(value)]];
  if (lists.includes(undefined)) return new Unreadable('ambiguous_lines');
  const parts = typeof value === 'string' ? lists.flatMap((lines) => lines!.flatMap(listed)) : [value];
  if (parts.length > MAX_NAMES) return new Unreadable('too_many_names', { limit: MAX_NAMES });
  const read = parts.map((part) => digitsOf(200)(part));
  return read.find((part) => part instanceof Unreadable) ?? (read as string[]);
};

/** A comma parts only what are plainly several names or rooms: «Семёнов, терапевт» is one. */
function listed(text: string): string[] {
  const split = (whole: string, at: string | RegExp): string[] =>
    whole
      .split(at, 100)
      .map((part) => part.trim())
      .filter(Boolean);
  return split(text, NAME_SEPARATOR.trim()).flatMap((part) => {
    const several = split(part, /,|\/| и /);
    return several.every(looksLikePerson) && several.length > 0
      ? several
      : split(part, /^\d+(, \d+)+$/.test(part) ? ',' : ';');
  });
}

/** Times are the location's own, so those under «Начало (МСК)» are right only in Moscow's zone. */
function zoneIn(heading: string): string | null {
  return /мск|моск|\bmsk/i.test(heading) ? 'Europe/Moscow' : /\b(utc|gmt)\b(?! ?[-+])/i.test(heading) ? 'UTC' : null;
}

/** Checking a zone is slow, and a file repeats the same few. */
function zoneReader(): Reader<string> {
  const seen = new Map<string, string | Unreadable>();
  return (value) => {
    const typed = String(value)
      .replace(/ ?\/ ?/g, '/')
      .replaceAll(' ', '_');
    if (!seen.has(typed)) seen.set(typed, readZone(typed));
    return seen.get(typed)!;
  };
}

/** Only `Area/City` and `UTC`: an abbreviation such as `BST` or `IST` means different places to different people. */
function readZone(typed: string): string | Unreadable {
  if (!/\/|^utc$/i.test(typed) || !TimeZone.safeParse(typed).success) return new Unreadable('time_zone');
  const official = officialZone(typed);
  return official.toLowerCase() === typed.toLowerCase() ? official : typed;
}

/** The one name of a zone that has several, such as Asia/Kolkata and Asia/Calcutta. */
export function officialZone(timeZone: string): string {
  return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
}
