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

const WEEKDAYS = [
  'sun(day)?|вс|вск|вос|воскр|воскресенье',
  'mon(day)?|пн|пнд|пон|понедельник',
  'tue(s|sday)?|вт|втр|вто|вторник',
  'wed(nesday)?|ср|срд|сре|среда',
  'thu(r|rs|rsday)?|чт|чтв|чет|четверг',
  'fri(day)?|пт|птн|пят|пятница',
  'sat(urday)?|сб|сбт|суб|суббота',
].map((names) => new RegExp(`^\\(?(${names})(?!\\p{L})[-–—.,)/ ]*|[-–—,(/ ]+(${names})[.)]*$`, 'u'));

/** A workbook keeps a moment as a count of days. Its fields in UTC are what the cell shows. */
export function fromSerial(days: number): Date {
  return new Date(WORKBOOK_EPOCH + Math.round(days * DAY));
}

/** Minutes since the workbook's day 0. Days are kept as fractions, so 9:20 may come back as 9:19:59.999. */
export function serialMinutes(typed: Date): number {
  return Math.round((typed.getTime() - WORKBOOK_EPOCH) / MINUTE);
}

/** A date, as `2027-04-05`. A weekday beside it must be its own, or one of the two is a slip. */
export const calendarDate: Reader<string> = (value) => {
  if (value instanceof Date) {
    const typed = new Date(WORKBOOK_EPOCH + serialMinutes(value) * MINUTE);
    return realDate(typed.getUTCFullYear(), typed.getUTCMonth() + 1, typed.getUTCDate());
  }
  const text = String(value).slice(0, 100).toLowerCase();
  const weekday = /\p{L}{2}/u.test(text) ? WEEKDAYS.findIndex((name) => name.test(text)) : -1;
  if (weekday < 0) return writtenDate(text);
  const date = writtenDate(text.replace(WEEKDAYS[weekday]!, ''));
  return date instanceof Unreadable || new Date(date).getUTCDay() === weekday ? date : new Unreadable('wrong_weekday');
};

function writtenDate(written: string): string | Unreadable {
  const text = written
    .replace(/[t ]0?0:00(:00(\.0+)?)?z?$| 12:00(:00)? am$| ?(г\.?|года?)$/, '')
    .replace(/[«»"]|(?<=\d)(-?го|-е|st|nd|rd|th)(?=[ ,])/g, '')
    .replace(/^(20\d\d)(\d\d)(\d\d)$/, '$1-$2-$3');
  // A date cell that has lost its format shows its count of days.
  if (/^[3-7]\d{4}([.,]0+)?$/.test(text)) return calendarDate(fromSerial(parseInt(text)));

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
}

function fullYear(written: string): number {
  return Number(written) + (written.length === 2 ? 2000 : 0);
}

function realDate(year: number, month: number, day: number): string | Unreadable {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = year >= 2000 && year < 2200 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? date.toISOString().slice(0, 10) : new Unreadable('date');
}
