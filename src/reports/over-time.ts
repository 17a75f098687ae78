import { sql } from 'kysely';
import type { Report } from '../contract/reports.ts';
import type { Db } from '../platform/database/database.ts';
import { inZone } from '../platform/zones.ts';
import type { Selection } from './selection.ts';

const HOURLY_UP_TO_MS = 72 * 3_600_000;

/** How many bookings were made in each hour or day, from the first booking to the last. */
export async function bookingsOverTime(tx: Db, { eventId, slots }: Selection): Promise<Report['overTime']> {
  const timeZone = await mainZoneOf(tx, eventId);
  // Every zone's hours and days begin on a quarter of an hour, so SQL needs to know no zone.
  const quarters = await tx
    .selectFrom('bookings')
    .innerJoin('slots', 'slots.id', 'bookings.slotId')
    .select([
      sql<Date>`date_bin('15 minutes', created_at, '2000-01-01Z')`.as('start'),
      sql<number>`count(*)`.as('made'),
    ])
    .where('bookings.eventId', '=', eventId)
    .where(slots)
    .groupBy('start')
    .execute();
  return {
    timeZone,
    ...gather(
      quarters.sort((a, b) => +a.start - +b.start),
      timeZone,
    ),
  };
}

function gather(quarters: { start: Date; made: number }[], timeZone: string): Omit<Report['overTime'], 'timeZone'> {
  const [first, last] = [quarters[0], quarters.at(-1)];
  if (!first || !last) return { step: 'day', points: [] };
  const step = +last.start - +first.start < HOURLY_UP_TO_MS ? 'hour' : 'day';
  const points: Report['overTime']['points'] = [];
  let end = inZone(first.start, timeZone).round({ smallestUnit: step, roundingMode: 'floor' });
  for (const { start, made } of quarters) {
    while (end.epochMilliseconds <= +start) {
      points.push({ start: new Date(end.epochMilliseconds), made: 0 });
      end = step === 'hour' ? end.add({ hours: 1 }) : end.add({ days: 1 }).startOfDay();
    }
    points.at(-1)!.made += made;
  }
  return { step, points };
}

async function mainZoneOf(tx: Db, eventId: string): Promise<string> {
  const { zone } = await tx
    .selectFrom('locations')
    .select(sql<string | null>`mode() WITHIN GROUP (ORDER BY time_zone)`.as('zone'))
    .where('eventId', '=', eventId)
    .executeTakeFirstOrThrow();
  return zone ?? 'UTC';
}
