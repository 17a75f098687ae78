import { type Hours, MAX_GENERATED_SLOTS, type Pattern } from '../../contract/planning.ts';
import { MAX_COURSE_DATES } from '../../contract/slots.ts';
import { invalid, Refusal } from '../../platform/refusal.ts';
import { addTo } from './grouping.ts';
import { instantOrRefuse } from './meetings.ts';
import { endOf, isOneVisit, stretchesOf } from './shift.ts';
import { cut, type Span } from './spans.ts';
import { addDays, DAY_MINUTES, daysBetween, MINUTE, type WallClock } from './wall-clock.ts';

const MAX_DAYS = 731;

type Timing = Omit<Pattern, 'locationId' | 'serviceId' | 'resourceIds' | 'capacity'>;

/** The times of each slot that the pattern makes. Every date is laid out on its own wall clock. */
export function slotTimes(pattern: Timing, clock: WallClock): Span[][] {
  const stretches = workingStretches(pattern);
  const dates = datesOf(pattern);
  if (pattern.course && dates.length > MAX_COURSE_DATES) throw tooMany('meetings', MAX_COURSE_DATES);
  const slots = new Map<number, Span[]>();
  let count = 0;
  for (const date of dates) {
    for (const [at, visit] of stretches.flatMap((hours) => visitsIn(hours, date, pattern, clock)).entries()) {
      if (++count > MAX_GENERATED_SLOTS) throw tooMany('visits', MAX_GENERATED_SLOTS);
      addTo(slots, pattern.course ? at : count, visit);
    }
  }
  if (count === 0) throw invalid('minutes', 'No visit fits within these hours', 'no_visit_fits');
  return [...slots.values()];
}

function datesOf({ firstDate, lastDate, weekdays, exceptDates }: Timing): string[] {
  const length = daysBetween(firstDate, lastDate) + 1;
  if (length < 1) throw invalid('lastDate', 'Must not be before the first date', 'before_first_date');
  if (length > MAX_DAYS) throw invalid('lastDate', 'Must be within two years of the first date', 'over_two_years');
  const dates = Array.from({ length }, (_, days) => addDays(firstDate, days)).filter(
    (date) => (weekdays?.includes(new Date(date).getUTCDay() || 7) ?? true) && !exceptDates.includes(date),
  );
  if (dates.length === 0) throw invalid('weekdays', 'None of these days is among the dates', 'no_dates');
  return dates;
}

/** The hours less the breaks. Visits begin anew after each break. */
function workingStretches(pattern: Timing): Hours[] {
  const { from, to, minutes, breaks } = pattern;
  const until = endOf({ ...pattern, overnight: pattern.overnight || from + (minutes ?? 0) === to + DAY_MINUTES });
  if (until === null) throw invalid('to', 'Must be after the start, unless `overnight` is set', 'not_after_start');
  const stretches = stretchesOf({ from, to: until }, breaks);
  if (typeof stretches === 'number')
    throw invalid(`breaks.${stretches}.to`, 'Must be after the start', 'not_after_start');
  return stretches;
}

function visitsIn({ from, to }: Hours, date: string, { minutes, gap }: Timing, clock: WallClock): Span[] {
  const start = instantOrRefuse(clock, { date, minutes: from }, 'from');
  const end = instantOrRefuse(clock, { date, minutes: to }, 'to');
  return minutes && !isOneVisit({ from, to }, minutes)
    ? cut({ start, end }, minutes * MINUTE, gap * MINUTE)
    : [{ start, end }];
}

function tooMany(reason: 'meetings' | 'visits', limit: number): Refusal {
  return new Refusal('too_large', { reason, limit, detail: `At most ${limit} ${reason} can be made at once.` });
}
