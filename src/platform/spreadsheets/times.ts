import { calendarDate, fromSerial, serialMinutes } from './dates.ts';
import { type Reader, Unreadable, wholeNumber } from './values.ts';

const DAY = 1440;
/** A typed value below this many minutes is a time or a length, and has no date in it. */
const DATELESS = 366 * DAY;

const HOURS = String.raw`(?:ч|час|часа|часов|h|hr|hrs|hours?)\.?`;
const MINUTES = String.raw`(?:м|мин\p{L}*|m|min\p{L}*)\.?`;
const CLOCK = new RegExp(
  String.raw`^(\d\d?)(?:(?: ?[-:.,] ?| | ?${HOURS} ?)(\d\d)(?:[:.]00(?:\.0+)?)?)? ?(?:${HOURS}|${MINUTES})? ?(?:([ap])\.?m\.?|(утра|дня|вечера))?$`,
  'u',
);

/** A time of day, in minutes after midnight; `24:00` is 1440. */
export const timeOfDay: Reader<number> = (value) => {
  if (value instanceof Date) {
    const all = serialMinutes(value);
    const minutes = ((all % DAY) + DAY) % DAY;
    // Excel in Russian turns a typed 9.30 into September 1930, at midnight.
    return minutes === 0 && all > 5 * DATELESS ? new Unreadable('not_text') : minutes;
  }
  if (typeof value === 'number') {
    if (value >= 0 && value < 1) return Math.round(value * DAY);
    if (!Number.isInteger(value) && Number.isInteger(value * 4)) return new Unreadable('ambiguous_time');
    return timeOfDay(Number(value.toFixed(2)) === value ? value.toFixed(2) : String(value));
  }
  const text = String(value)
    .toLowerCase()
    .replace(/^(с|c|до|по|в|from|to|till|until) ?(?=\d)/, '')
    .replace(/^23:59:59$/, '24:00');
  // A time cell that has lost its format shows its share of the day.
  if (/^0[.,]\d{3,}$/.test(text)) return timeOfDay(Number(text.replace(',', '.')));
  if (/^\d\d?[.,]\d(?!\d)/.test(text)) return new Unreadable('ambiguous_time');
  const parts = CLOCK.exec(text);
  if (!parts) return new Unreadable('time');
  const [hour, minute, half] = [Number(parts[1]), Number(parts[2] ?? 0), parts[3] ?? parts[4]];
  const minutes = (half ? (hour % 12) + (half === 'a' || half === 'утра' ? 0 : 12) : hour) * 60 + minute;
  return minute < 60 && minutes <= DAY && !(half && hour > 12) ? minutes : new Unreadable('time');
};

/** A time of day, with the day if the cell says that too. */
export interface Moment {
  minutes: number;
  date?: string;
  nextDay?: boolean;
}

/** What 1C, Access and Excel write for the date of a bare time. */
const NO_DATE = /^(01\.01\.0001|0001-01-01|3[01]\.12\.1899|1899-12-3[01]|0[01]\.01\.1900|1900-01-0[01])$/;
const NEXT_DAY = / ?\(?(\+ ?1|след\p{L}*\.? ?(дня|день|суток)|next day)\)?$/iu;
const DATE_THEN_TIME = /^(.{6,40}?)(?:,? (?:в |at )?|t)(\d\d?:\d\d.*|\d\d?[-.]\d\d)$/i;

export const moment: Reader<Moment> = (value) => {
  if (typeof value === 'number' && value > 30_000) return moment(fromSerial(value));
  if (value instanceof Date) {
    const [all, date] = [serialMinutes(value), calendarDate(value)];
    if (typeof date === 'string') return { date, minutes: all % DAY };
    return withTime(value, { nextDay: all >= DAY && all < 2 * DAY });
  }
  if (typeof value !== 'string' || value.length <= 5) return withTime(value, {});
  if (/^[3-7]\d{4}[.,]\d+$/.test(value)) return moment(Number(value.replace(',', '.')));
  if (NEXT_DAY.test(value)) return withTime(value.replace(NEXT_DAY, ''), { nextDay: true });
  const [, day, time] = DATE_THEN_TIME.exec(value) ?? [];
  if (!day) return withTime(value, {});
  const date = NO_DATE.test(day) ? undefined : calendarDate(day);
  return date instanceof Unreadable ? date : withTime(time!, { date });
};

function withTime(value: Parameters<Reader<number>>[0], day: Omit<Moment, 'minutes'>): Moment | Unreadable {
  const minutes = timeOfDay(value);
  return minutes instanceof Unreadable ? minutes : { minutes, ...day };
}

export interface TimeRange {
  from: number;
  to: number;
  nextDay?: boolean;
}

/** In `9-13` the dash parts two hours, and in `9-00` an hour from its minutes. */
const TIME = String.raw`\d\d?(?:(?:[:.]| ?ч\.? ?)\d\d(?::00)?)?(?: ?(?:${HOURS}|${MINUTES}|[ap]\.?m\.?))?`;
const DASHED = String.raw`\d\d?-\d\d`;
const RANGE = new RegExp(
  String.raw`(?:(?:с|c|from) ?)?(?:(${DASHED}) ?(?:[-–—−]|до|по) ?(${DASHED})(?![:.]\d)|(${TIME}) ?(?:[-–—−]|\.{2,3}|…|до|по|to|till) ?(${TIME}))(?!\d)( ?\(?\+ ?1\)?)?(?:[,;/ ]|и |and )*`,
  'guy',
);

/** `9:00-13:00`, `с 9 до 13`, or several: `9-13, 14-18`. */
export const timeRanges: Reader<TimeRange[]> = (value) => {
  // Excel turns a typed 9-13 into a date.
  if (value instanceof Date) return new Unreadable(serialMinutes(value) > DATELESS ? 'not_text' : 'time_range');
  const text = String(value).toLowerCase();
  if (/^(круглосуточно|24\/7|24 ?(ч\.?|часа|h|hours))$/.test(text)) return [{ from: 0, to: DAY }];
  const found = [...text.slice(0, 200).matchAll(RANGE)];
  if (found.map(([whole]) => whole).join('') !== text) return new Unreadable('time_range');
  const ranges: TimeRange[] = [];
  for (const [whole, dashedFrom, dashedTo, plainFrom, plainTo, nextDay] of found) {
    const [from, to] = [timeOfDay(dashedFrom ?? plainFrom!), timeOfDay(dashedTo ?? plainTo!)];
    // `9-00` is one time, and in `1-5 pm` the first may be morning or afternoon.
    const doubtful = /^\d\d?-0\d$/.test(whole) || (/p\.?m/.test(plainTo ?? '') && !/[ap]\.?m/.test(plainFrom!));
    if (from instanceof Unreadable || to instanceof Unreadable || doubtful) return new Unreadable('time_range');
    ranges.push({ from, to, ...(nextDay && { nextDay: true }) });
  }
  return ranges;
};

/** `05.04.2027 9:00-13:00`. */
export const datedRanges: Reader<{ date: string; ranges: TimeRange[] }> = (value) => {
  const words = String(value).split(' ', 30);
  for (let at = 1; at < words.length; at++) {
    const ranges = timeRanges(words.slice(at).join(' '));
    if (ranges instanceof Unreadable) continue;
    const date = calendarDate(words.slice(0, at).join(' ').replace(/,$/, ''));
    return date instanceof Unreadable ? date : { date, ranges };
  }
  return new Unreadable('time_range');
};

const WITH_UNITS = new RegExp(String.raw`^(?:(\d+(?:[.,]\d+)?) ?${HOURS} ?)?(?:(\d+) ?${MINUTES})?$`, 'u');

/** A length in minutes: `1:30`, `1 ч 30 мин`, `1,5 ч`, or a bare number of the column's `unit`. */
export function lengthIn(unit: 'minutes' | 'hours', limit: number): Reader<number> {
  const whole = wholeNumber(1, limit);
  return (value) => {
    if (value instanceof Date)
      return serialMinutes(value) > DATELESS ? new Unreadable('not_text') : whole(serialMinutes(value));
    const text = String(value)
      .toLowerCase()
      .replace(/^pt(?=\d)/, '')
      .replace(/^сутки$/, '24 ч');
    const clock = /^(\d{1,3}):([0-5]\d)(?::00)?$/.exec(text);
    if (clock) return whole(Number(clock[1]) * 60 + Number(clock[2]));
    const [matched, hours = '0', minutes = '0'] =
      WITH_UNITS.exec(unit === 'hours' && /\d$/.test(text) ? `${text} ч` : text) ?? [];
    if (!matched) return whole(value);
    const exact = Number(hours.replace(',', '.')) * 60;
    // 1.30 could be an hour and a half, and 0.33 is not quite twenty minutes.
    const rounded = Math.round(exact / 5) * 5;
    return Math.abs(exact - rounded) < 0.05 ? whole(rounded + Number(minutes)) : new Unreadable('ambiguous_length');
  };
}
