import type { Hours } from '../../contract/planning.ts';
import { calendarDate } from '../../platform/spreadsheets/dates.ts';
import type { TableRow } from '../../platform/spreadsheets/read.ts';
import { datedRanges, lengthIn, moment, timeOfDay, timeRanges } from '../../platform/spreadsheets/times.ts';
import type { Shift } from '../rules/shift.ts';
import { DAY_MINUTES, daysBetween } from '../rules/wall-clock.ts';
import type { ScheduleColumn } from './columns.ts';

type Row = TableRow<ScheduleColumn>;
/** Some of what a row says of its times. It may give the first or the last day in more than one cell. */
type Told = Omit<Shift, 'date' | 'minutes'> & { firstDay?: string; lastDay?: string };

const MAX_VISIT_MINUTES = 31 * DAY_MINUTES;
const inMinutes = lengthIn('minutes', MAX_VISIT_MINUTES);
const inHours = lengthIn('hours', MAX_VISIT_MINUTES);

/** When a row's shift is, from whichever columns say it. Null when the row has a fault there. */
export function readHours(row: Row): Shift | null {
  const given = row.cell('date', calendarDate);
  const told = fromRanges(row) ?? fromEnds(row);
  const minutes = row.cell('minutes', inMinutes) ?? row.cell('visitHours', inHours);
  const endDate = row.cell('endDate', calendarDate);
  const breaks = [...(told?.breaks ?? []), ...breaksOf(row)];
  if (!told || minutes === null) return null;

  const { from, firstDay, lastDay = endDate } = told;
  // Programs that have no 24:00 end a day at 23:59.
  const to = told.to === DAY_MINUTES - 1 && minutes > 1 && (DAY_MINUTES - from) % minutes === 0 ? DAY_MINUTES : told.to;
  const date = given ?? firstDay;
  if (!date) return row.heading('start') ? row.blame('start', 'no_date') : null;
  if (firstDay && firstDay !== date) return row.blame('from', 'dates_differ', { value: firstDay, other: date });
  const days = lastDay ? daysBetween(date, lastDay) : 0;
  const overnight = told.overnight || (days === 1 && to <= from);
  // A period would otherwise be read as its first day alone.
  if (days !== 0 && !(days === 1 && overnight) && days * DAY_MINUTES + to - from !== minutes)
    return row.blame(told.lastDay ? 'to' : 'endDate', 'several_days', { value: lastDay!, other: date });
  return { date, from, to, minutes, ...(overnight && { overnight }), ...(breaks.length > 0 && { breaks }) };
}

function fromEnds(row: Row): Told | null {
  const start = row.cell('from', moment) ?? row.cell('start', moment);
  const end = row.cell('to', moment);
  if (!start || !end) return null;
  return {
    from: start.minutes,
    to: end.minutes,
    firstDay: start.date,
    lastDay: end.date,
    overnight: end.nextDay && !start.nextDay,
  };
}

/** `9-13, 14-18` is one shift with a break. */
function fromRanges(row: Row): Told | null {
  const dated = row.cell('dateAndHours', datedRanges);
  const ranges = dated?.ranges ?? row.cells('hours', timeRanges).flat();
  if (ranges.length === 0) return null;
  const [first, last] = [ranges[0]!, ranges.at(-1)!];
  const breaks = ranges.slice(1).map(({ from }, at) => ({ from: ranges[at]!.to, to: from }));
  if (ranges.slice(0, -1).some(({ from, to }, at) => to <= from || breaks[at]!.to < to))
    return row.blame('from', 'ranges_order');
  return {
    from: first.from,
    to: last.to,
    overnight: last.nextDay,
    firstDay: dated?.date,
    breaks: breaks.filter(({ from, to }) => from < to),
  };
}

function breaksOf(row: Row): Hours[] {
  const ranges = row.cells('break', (value) => (/^без /i.test(String(value)) ? [] : timeRanges(value))).flat();
  const [from, to] = [row.cell('breakFrom', timeOfDay), row.cell('breakTo', timeOfDay)];
  if (from !== null && to !== null) return [...ranges, { from, to }];
  if (from !== to) row.blame(from === null ? 'breakTo' : 'breakFrom', 'half_a_break');
  return ranges;
}
