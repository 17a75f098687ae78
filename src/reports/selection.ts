import { type RawBuilder, sql } from 'kysely';
import { onlyLocations } from '../contract/access.ts';
import type { ReportFilter } from '../contract/reports.ts';
import { teamOfEvent } from '../catalogue/resources.ts';
import type { Db } from '../platform/database/database.ts';
import type { Caller } from '../platform/http/access.ts';

/** The part of an event that a report or an export is about. Both take it from here, which is why they agree. */
export interface Selection {
  eventId: string;
  teamId: string | null;
  /** Undefined for all of them. */
  locationIds: string[] | undefined;
  serviceId: string | undefined;
  /** A condition on the table `slots`. */
  slots: RawBuilder<boolean>;
}

/** What the filter asks for, within the locations where the caller may report. */
export async function select(db: Db, caller: Caller, eventId: string, filter: ReportFilter): Promise<Selection> {
  const { locationId, serviceId, firstDate, lastDate } = filter;
  const teamId = await teamOfEvent(db, eventId);
  const allowed = onlyLocations(caller, 'bookings', { teamId, eventId });
  const locationIds = locationId ? [locationId].filter((id) => allowed?.includes(id) ?? true) : allowed;
  const conditions = [
    sql`slots.event_id = ${eventId}`,
    ...(locationIds ? [sql`slots.location_id = ANY (${locationIds})`] : []),
    ...(serviceId ? [sql`slots.service_id = ${serviceId}`] : []),
    ...(firstDate ? [sql`slots.local_date >= ${firstDate}`] : []),
    ...(lastDate ? [sql`slots.local_date <= ${lastDate}`] : []),
  ];
  return { eventId, teamId, locationIds, serviceId, slots: sql`${sql.join(conditions, sql` AND `)}` };
}
