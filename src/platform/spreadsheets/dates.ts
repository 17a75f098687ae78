import { type Reader, Unreadable } from './values.ts';

const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
const WORKBOOK_EPOCH = Date.UTC(1899, 11, 30);
const MONTHS = [
  'jan|янв',
  'feb|фев',
  'mar|мар',
  'apr|апр',
  'may|ма[йя]',
  'jun|июн',
  'jul|июл',
  'aug|авг',
  'sep|сен',
  'oct|окт',
  'nov|ноя',
  'dec|дек',
].map((start) => new RegExp(`^(${start})`));

/** A date, as `2027-04-05`. */
export const calendarDate: Reader<string> = (value) => {
  if (value instanceof Date) {
    const typed = new Date(toMinutes(value) * MINUTE);
    return realDate(typed.getUTCFullYear(), typed.getUTCMonth() + 1, typed.getUTCDate());
  }
  const text = String(value)
    .toLowerCase()
    .replace(/[t ]0?0:00(:00(\.0+)?)?z?$| 12:00(:00)? am$| ?(г\.?|года)$/, '');
  // A date cell that has lost its format shows its count of days.
  if (/^[3-7]\d{4}$/.test(text)) return calendarDate(new Date(WORKBOOK_EPOCH + Number(text) * DAY));

  const iso = /^(\d{4})[-./](\d\d?)[-./](\d\d?)$/.exec(text);
  if (iso) return realDate(Number(iso[1]), Number(iso[2]), Number(iso[3]));

  const numeric = /^(\d\d?)([-./]) ?(\d\d?)\2 ?(\d{4}|\d\d)\.?$/.exec(text);
  if (numeric) {
    const [first, second, year] = [Number(numeric[1]), Number(numeric[3]), fullYear(numeric[4]!)];
    if (numeric[2] === '.' || first > 12 || first === second) return realDate(year, second, first);
    return second > 12 ? realDate(year, first, second) : new Unreadable('ambiguous_date');
  }

  const named =
    /^(?<day>\d\d?)[-. ]+(?<month>\p{L}+)[-., ]+(?<year>\d{4}|\d\d)$/u.exec(text) ??
    /^(?<month>\p{L}+)\.? (?<day>\d\d?),? (?<year>\d{4})$/u.exec(text);
  const { day, month = '', year = '' } = named?.groups ?? {};
  return realDate(fullYear(year), MONTHS.findIndex((name) => name.test(month)) + 1, Number(day));
};

function fullYear(written: string): number {
  return Number(written) + (written.length === 2 ? 2000 : 0);
}

function realDate(year: number, month: number, day: number): string | Unreadable {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = year >= 2000 && year < 2200 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? date.toISOString().slice(0, 10) : new Unreadable('date');
}

/** A time of day, in minutes after midnight; `24:00` is 1440. */
export const timeOfDay: Reader<number> = (value) => {
  if (value instanceof Date) {
    const minutes = ((toMinutes(value) % 1440) + 1440) % 1440;
    // Excel in Russian turns a typed 9.30 into September 1930, at midnight.
    return minutes === 0 && value.getUTCFullYear() > 1904 ? new Unreadable('not_text') : minutes;
  }
  if (typeof value === 'number') {
    if (value >= 0 && value < 1) return Math.round(value * 1440);
    if (!Number.isInteger(value) && Number.isInteger(value * 4)) return new Unreadable('ambiguous_time');
    return timeOfDay(Number(value.toFixed(2)) === value ? value.toFixed(2) : String(value));
  }
  const text = String(value).toLowerCase();
  if (/^\d\d?[.,]\d$/.test(text)) return new Unreadable('ambiguous_time');
  const parts = /^(\d\d?)(?:[-:.,hч](\d\d)(?:[:.]00(?:\.0+)?)?)? ?(?:([ap])\.?m\.?)?$/.exec(text);
  if (!parts) return new Unreadable('time');
  const [hour, minute, half] = [Number(parts[1]), Number(parts[2] ?? 0), parts[3]];
  const minutes = (half ? (hour % 12) + (half === 'p' ? 12 : 0) : hour) * 60 + minute;
  return minute < 60 && minutes <= 1440 && !(half && hour > 12) ? minutes : new Unreadable('time');
};

/** A workbook keeps time as a fraction of a day, so 9:20 may come back as 9:19:59.999. */
function toMinutes(typed: Date): number {
  return Math.round(typed.getTime() / MINUTE);
}
