import { fold } from '../../platform/search-text.ts';
import type { FileColumn, TableKind } from '../../platform/spreadsheets/table-kind.ts';
import { datedRanges, moment, timeRanges } from '../../platform/spreadsheets/times.ts';
import { readCell, type Reader, reads, shown, Unreadable } from '../../platform/spreadsheets/values.ts';
import { SCHEDULE_MEANINGS, type ScheduleColumn } from './columns.ts';

const IN_MINUTES = /мин|\bmin/;
const AS_A_CLOCK = /чч|hh|ч[:,] ?м/;
const IN_HOURS = /(^|[ (,[])(ч|час|часы|часов|часах|h|hrs?|hours?)($|[ .)\]])/;
const DAY_OFF =
  /^(вых(одной|\.)?( день)?|отпуск|отгул|больничный|нет при[её]ма|при[её]ма нет|не принимает|(day )?off|closed)$/i;
const CANCELLED = /^(отмен[аеё]|аннулир|cancel)/i;
/** Nobody's visits are all shorter than this, so such numbers are hours. */
const FEWEST_MINUTES = 5;

export const SCHEDULE_TABLE: TableKind<ScheduleColumn> = {
  name: 'schedule',
  columns: SCHEDULE_MEANINGS,
  unrelated:
    /телефон|почта|mail|phone|(^| )(код|id|code)($| )|должност|категори|(специальность|стаж|фото) (врача|специалиста)|примечани|коммент|comment|note|цена|стоимост|price|занято|свободно|записано|booked|день недели|weekday|day of/,
  qualifiers:
    /перерыв|обед|break|lunch|оконч|конец|\bend|сек|\bsec|\([sс]\)|[ (]ак(ад)?\p{L}*[. ]|(^|[ (])(дн\p{L}*|сут\p{L}*|days?)($|[ .)])/u,
  refine(columns) {
    refineTimes(columns);
    refineName(columns);
    for (const column of columns) refineLength(column);
  },
  isRecord: (cell) =>
    reads(cell('from') ?? cell('start'), moment) ||
    reads(cell('hours'), timeRanges) ||
    reads(cell('dateAndHours'), datedRanges),
  isDayOff: (cell) => DAY_OFF.test(shown(cell('from') ?? cell('hours'))),
  struckOut: (cells) =>
    cells('status').some((cell) => CANCELLED.test(shown(cell)) || DAY_OFF.test(shown(cell))) && 'cancelled',
  groups: { likely: ['location', 'service', 'specialist', 'room'] },
};

const dated: Reader<unknown> = (value) => {
  const read = moment(value);
  return read instanceof Unreadable || read.date ? read : new Unreadable('date');
};

/** «Время» may be a start, a range or a length, and a date may have its time beside it. */
function refineTimes(columns: FileColumn<ScheduleColumn>[]): void {
  const has = (key: ScheduleColumn): boolean => columns.some(({ meaning }) => meaning === key);
  const mostly = ({ samples }: FileColumn<ScheduleColumn>, reader: Reader<unknown>): boolean =>
    samples.filter((cell) => reads(cell, reader)).length * 2 > samples.length;
  for (const column of columns) {
    const { meaning, heading } = column;
    const alone = !has('date') || meaning === 'date';
    if (!meaning || !['date', 'from', 'hours', 'start'].includes(meaning)) continue;
    if (alone && !has('to') && mostly(column, datedRanges)) column.meaning = 'dateAndHours';
    else if (meaning === 'date')
      column.meaning = has('from') || has('hours') || !has('to') || !mostly(column, timed) ? 'date' : 'start';
    else if (meaning === 'from' && !has('to') && mostly(column, colonRanges)) column.meaning = 'hours';
    else if (meaning === 'from' && alone && mostly(column, dated)) column.meaning = 'start';
    else if (meaning === 'start' && has('date') && !has('from')) column.meaning = 'from';
    else if (meaning === 'hours' && !mostly(column, timeRanges)) {
      if (has('to') && !has('from')) column.meaning = 'from';
      else if (has('from') && !has('minutes') && !has('visitHours'))
        Object.assign(column, { meaning: 'minutes', question: !/мин|min/i.test(heading) });
    }
  }
}

const timed: Reader<unknown> = (value) => {
  const read = moment(value);
  return read instanceof Unreadable || (read.date && read.minutes > 0) ? read : new Unreadable('time');
};

/** `9-30` in a column of starts is half past nine. */
const colonRanges: Reader<unknown> = (value) =>
  /[:.]/.test(String(value)) ? timeRanges(value) : new Unreadable('time');

/** A first name and a patronymic complete a surname. Beside a whole name they add nothing. */
function refineName(columns: FileColumn<ScheduleColumn>[]): void {
  const specialist = columns.find(({ meaning }) => meaning === 'specialist');
  const parts = columns.filter(({ meaning }) => meaning === 'firstName' || meaning === 'patronymic');
  if (!specialist && parts[0])
    Object.assign(parts[0], { meaning: 'specialist', question: parts[0].samples.length > 0 });
  else if (specialist?.samples.some((name) => shown(name).includes(' '))) for (const part of parts) part.meaning = null;
}

function refineLength(column: FileColumn<ScheduleColumn>): void {
  const heading = fold(column.heading);
  if (column.meaning !== 'minutes' || (IN_MINUTES.test(heading) && !AS_A_CLOCK.test(heading))) return;
  const numbers = column.samples.map((cell) => readCell(cell, (value) => Number(String(value).replace(',', '.'))));
  const tiny = numbers.length > 0 && numbers.every((number) => typeof number === 'number' && number < FEWEST_MINUTES);
  if (IN_HOURS.test(heading) && !AS_A_CLOCK.test(heading)) column.meaning = 'visitHours';
  else if (tiny) Object.assign(column, { meaning: 'visitHours', question: true });
}
