import type { Query } from '../../../ui/address.ts';
import { isDate } from '../../../ui/dates.ts';
import type { Search } from '../../../ui/navigation.tsx';
import { addDays, datesWithSlots, todayAt, weekdayOf } from '../dates.ts';
import type { Plan } from '../plan.tsx';

export interface Filter extends Query {
  locationId?: string;
  serviceId?: string;
  resourceId?: string;
}

/** What the calendar shows: the address, with whatever it leaves open filled in. */
export interface CalendarScope {
  filter: Filter;
  view: 'day' | 'week';
  date: string;
  /** Those on screen. */
  dates: string[];
  /** The nearest before and after them on which the location has slots. */
  earlier?: string;
  later?: string;
}

export function linksFor({ links }: Plan, { locationId, serviceId, resourceId }: Filter): Plan['links'] {
  return links.filter(
    (link) =>
      (!locationId || link.locationId === locationId) &&
      (!serviceId || link.serviceId === serviceId) &&
      (!resourceId || link.resourceIds.includes(resourceId)),
  );
}

/** With no filter it opens on the first location that has slots, and with no date on its next day of slots. */
export function choiceOf(plan: Plan, search: Search, narrow: boolean): CalendarScope {
  const known = (id?: string): string | undefined => (id && plan.nameOf(id) ? id : undefined);
  const filter: Filter = {
    locationId: known(search.locationId),
    serviceId: known(search.serviceId),
    resourceId: known(search.resourceId),
  };
  if (!Object.values(filter).some(Boolean)) {
    const used = new Set(plan.days.map(({ locationId }) => locationId));
    filter.locationId = plan.locations.find(({ id }) => used.has(id))?.id;
  }
  const places = new Set(linksFor(plan, filter).map(({ locationId }) => locationId));
  const busy = datesWithSlots(plan, (locationId) => places.has(locationId));
  const today = todayAt(plan, filter.locationId);
  const date = isDate(search.date) ? search.date : (busy.find((day) => day >= today) ?? busy.at(-1) ?? today);
  const view = (search.view ?? (narrow ? 'day' : 'week')) === 'day' ? 'day' : 'week';
  const dates =
    view === 'day' ? [date] : [1, 2, 3, 4, 5, 6, 7].map((weekday) => addDays(date, weekday - weekdayOf(date)));
  return {
    filter,
    view,
    date,
    dates,
    earlier: busy.findLast((day) => day < dates[0]!),
    later: busy.find((day) => day > dates.at(-1)!),
  };
}
