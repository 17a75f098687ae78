import { sql } from 'kysely';
import { BY_NAME } from '../catalogue/by-name.ts';
import type { CancelReason } from '../contract/bookings.ts';
import type { Figures, NamedFigures, Report, ReportFilter } from '../contract/reports.ts';
import type { Database, Db } from '../platform/database/database.ts';
import type { Caller } from '../platform/http/access.ts';
import { stillWaiting } from '../seats/reads/waitlist.ts';
import { NO_FIGURES, tally } from './figures.ts';
import { moneyTotals } from './money.ts';
import { bookingsOverTime } from './over-time.ts';
import { ONE_SNAPSHOT, select, type Selection } from './selection.ts';

export function showReport(
  database: Database,
  caller: Caller,
  eventId: string,
  filter: ReportFilter,
  now: Date,
): Promise<Report> {
  return database.transaction(async (tx) => report(tx, await select(tx, caller, eventId, filter), now), ONE_SNAPSHOT);
}

export async function report(tx: Db, selection: Selection, now: Date): Promise<Report> {
  // The default 4 MB would send the sorts behind a large event's "different people" to disk.
  await sql`SET LOCAL work_mem = '32MB'`.execute(tx);
  const figures = await tally(tx, selection, now);
  const demand = await unmetDemand(tx, selection, now);
  return {
    totals: { ...NO_FIGURES, ...figures.all.get(''), waiting: demand.reduce((sum, { waiting }) => sum + waiting, 0) },
    days: [...figures.day].map(([date, day]) => ({ date, ...day })).sort((a, b) => (a.date < b.date ? -1 : 1)),
    locations: await named(tx, 'locations', figures.location),
    services: await named(tx, 'services', figures.service),
    specialists: await named(tx, 'resources', figures.specialist),
    cancellations: await cancellations(tx, selection),
    demand,
    overTime: await bookingsOverTime(tx, selection),
    money: await moneyTotals(tx, selection),
  };
}

async function named(
  tx: Db,
  table: 'locations' | 'services' | 'resources',
  figures: Map<string, Figures>,
): Promise<NamedFigures[]> {
  const rows = await tx
    .selectFrom(table)
    .select(['id', 'name'])
    .where(sql<boolean>`id = ANY (${[...figures.keys()]})`)
    .orderBy(BY_NAME)
    .execute();
  return rows.map((row) => ({ ...row, ...figures.get(row.id)! }));
}

function cancellations(tx: Db, { eventId, slots }: Selection): Promise<Report['cancellations']> {
  return tx
    .selectFrom('bookings')
    .innerJoin('slots', 'slots.id', 'bookings.slotId')
    .select(['cancelReason as reason', sql<number>`count(*)`.as('count')])
    .where('bookings.eventId', '=', eventId)
    .where('status', '=', 'cancelled')
    .where(slots)
    .groupBy('cancelReason')
    .orderBy('count', 'desc')
    .$narrowType<{ reason: CancelReason }>()
    .execute();
}

/** Someone who would go anywhere counts as waiting at each location. */
function unmetDemand(tx: Db, { eventId, locationIds, serviceId }: Selection, now: Date): Promise<Report['demand']> {
  let entries = tx
    .selectFrom('waitlistEntries')
    .innerJoin('services', 'services.id', 'serviceId')
    .leftJoin('locations', 'locations.id', 'locationId')
    .where('waitlistEntries.eventId', '=', eventId)
    .where(stillWaiting('waitlistEntries', now));
  if (locationIds) entries = entries.where(sql<boolean>`(location_id IS NULL OR location_id = ANY (${locationIds}))`);
  if (serviceId) entries = entries.where('serviceId', '=', serviceId);
  return entries
    .select(['services.name as service', 'locations.name as location', sql<number>`count(*)`.as('waiting')])
    .groupBy(['services.id', 'locations.id'])
    .orderBy('waiting', 'desc')
    .orderBy(sql`services.name COLLATE "und-x-icu", locations.name COLLATE "und-x-icu"`)
    .execute();
}
