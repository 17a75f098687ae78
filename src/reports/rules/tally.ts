import type { BookingStatus, CancelReason, Mark } from '../../contract/bookings.ts';
import type { Figures, Report } from '../../contract/reports.ts';

/** A number for one day, location, service or specialist; with all four null, for the whole. */
export interface Count {
  localDate: string | null;
  locationId: string | null;
  serviceId: string | null;
  resourceId: string | null;
  count: number;
}

interface StateCount extends Count {
  status: BookingStatus;
  attendance: Mark | null;
  cancelReason: CancelReason | null;
}

export interface BookingCounts {
  states: StateCount[];
  people: Count[];
  /** Bookings made in each quarter of an hour. */
  quarters: { start: string; count: number }[];
}

const DIMENSIONS = ['localDate', 'locationId', 'serviceId', 'resourceId'] as const;

export type Tally = Record<(typeof DIMENSIONS)[number], Map<string, Figures>> & { totals: Figures };

export function tally(places: Count[], { states, people }: BookingCounts): Tally {
  const result: Tally = {
    totals: zeros(),
    localDate: new Map(),
    locationId: new Map(),
    serviceId: new Map(),
    resourceId: new Map(),
  };
  function add(row: Count, figure: keyof Figures): void {
    const dimension = DIMENSIONS.find((name) => row[name]);
    // Each meeting is on one day, so the days add up to the whole; but one person may come on several.
    if (!dimension || (dimension === 'localDate' && figure !== 'people')) result.totals[figure] += row.count;
    if (!dimension) return;
    const figures = result[dimension].get(row[dimension]!) ?? zeros();
    figures[figure] += row.count;
    result[dimension].set(row[dimension]!, figures);
  }
  for (const row of places) add(row, 'places');
  for (const row of people) add(row, 'people');
  for (const row of states) for (const figure of figuresFor(row)) add(row, figure);
  return result;
}

/** A mark counts while its booking stands, as on reception's list. */
function figuresFor({ status, attendance }: StateCount): (keyof Figures)[] {
  if (status === 'cancelled' || status === 'expired') return [status];
  if (attendance === 'skipped') return ['skipped'];
  const mark = attendance && (attendance === 'arrived' ? 'arrived' : 'noShow');
  if (status === 'confirmed') return ['visits', mark ?? 'unmarked'];
  return mark ? ['reserved', mark] : ['reserved'];
}

export function cancellationsIn({ states }: BookingCounts): Report['cancellations'] {
  const counts = new Map<CancelReason, number>();
  for (const { localDate, status, cancelReason: reason, count } of states)
    if (localDate && status === 'cancelled' && reason) counts.set(reason, (counts.get(reason) ?? 0) + count);
  return [...counts].map(([reason, count]) => ({ reason, count })).sort((one, other) => other.count - one.count);
}

function zeros(): Figures {
  return {
    places: 0,
    visits: 0,
    people: 0,
    reserved: 0,
    arrived: 0,
    noShow: 0,
    unmarked: 0,
    skipped: 0,
    cancelled: 0,
    expired: 0,
  };
}
