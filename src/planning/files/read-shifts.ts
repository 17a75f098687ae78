import { TimeZone } from '../../contract/common.ts';
import { MAX_CAPACITY } from '../../contract/slots.ts';
import { calendarDate, timeOfDay } from '../../platform/spreadsheets/dates.ts';
import { readTable, type Table } from '../../platform/spreadsheets/read.ts';
import type { Upload } from '../../platform/spreadsheets/upload.ts';
import { digitsOf, type Reader, textOf, Unreadable, wholeNumber } from '../../platform/spreadsheets/values.ts';
import type { Shift } from '../rules/shift.ts';
import { addDays } from '../rules/wall-clock.ts';
import { NAME_SEPARATOR, SCHEDULE_COLUMNS, type ScheduleColumn } from './columns.ts';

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

const MAX_VISIT_MINUTES = 31 * 1440;
const MAX_NAMES = 10;

export async function readShifts({ bytes }: Upload, shiftDays: number): Promise<ScheduleFile> {
  const { rows, ...table } = await readTable<ScheduleColumn>(bytes, SCHEDULE_COLUMNS);
  const timeZone = zoneReader();
  const capacity = wholeNumber(0, MAX_CAPACITY);
  const shifts = await rows((cell, row) => ({
    row,
    location: cell('location', name)!,
    timeZone: cell('timeZone', timeZone),
    service: cell('service', name)!,
    specialists: cell('specialist', names) ?? [],
    rooms: cell('room', names) ?? [],
    date: cell('date', calendarDate)!,
    from: cell('from', timeOfDay)!,
    to: cell('to', timeOfDay)!,
    minutes: cell('minutes', visitLength)!,
    capacity: cell('capacity', capacity) ?? 1,
    course: cell('course', name),
  }));
  if (shiftDays !== 0) for (const shift of shifts) shift.date = addDays(shift.date, shiftDays);
  return { ...table, shifts };
}

const name = textOf(200);

const names: Reader<string[]> = (value) => {
  const parts = typeof value === 'string' ? value.split(NAME_SEPARATOR.trim(), MAX_NAMES + 1) : [value];
  if (parts.length > MAX_NAMES) return new Unreadable('too_many_names', { limit: MAX_NAMES });
  const read = parts.map((part) => digitsOf(200)(typeof part === 'string' ? part.trim() : part));
  return read.find((part) => part instanceof Unreadable) ?? (read.filter(Boolean) as string[]);
};

const wholeMinutes = wholeNumber(1, MAX_VISIT_MINUTES);

/** `20`, `20 мин` or `0:20`. */
const visitLength: Reader<number> = (value) => {
  const minutes = value instanceof Date || String(value).includes(':') ? timeOfDay(value) : value;
  return minutes instanceof Unreadable ? minutes : wholeMinutes(String(minutes).replace(/ ?(мин|min)\p{L}*\.?$/iu, ''));
};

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
