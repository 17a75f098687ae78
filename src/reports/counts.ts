import { sql } from 'kysely';
import type { Db } from '../platform/database/database.ts';
import { statusAt } from '../seats/reads/booking-sql.ts';
import type { BookingCounts, Count } from './rules/tally.ts';
import type { Selection } from './selection.ts';

// Every aggregate here is a plain count or sum over a hash, and rules/tally.ts adds them up. On a large event,
// `count(DISTINCT …)` and a FILTER for each figure cost several times as much.

const DIMENSIONS = sql`local_date, location_id, service_id`;

export async function countPlaces(tx: Db, { slots, teamId }: Selection): Promise<Count[]> {
  const places = sql`sum(CASE WHEN withdrawn THEN 0 ELSE capacity END) AS count`;
  const { rows } = await sql<Count>`
    SELECT ${DIMENSIONS}, NULL AS resource_id, ${places} FROM slots WHERE ${slots} GROUP BY GROUPING SETS (${DIMENSIONS})
    UNION ALL
    SELECT NULL, NULL, NULL, resource_id, ${places} FROM slots JOIN slot_resources ON slot_id = slots.id
    WHERE ${slots} AND ${isSpecialist(teamId)} GROUP BY resource_id`.execute(tx);
  return rows;
}

/** One statement, so the figures add up even during a rush. */
export async function countBookings(tx: Db, selection: Selection, now: Date): Promise<BookingCounts> {
  const { eventId, teamId, slots } = selection;
  const state = sql`status, attendance, cancel_reason`;
  const counts = sql<BookingCounts>`
    WITH booked AS (
      SELECT slot_id, ${DIMENSIONS}, person_id, created_at, ${statusAt(now)} AS status, attendance, cancel_reason
      FROM slots JOIN bookings ON slot_id = slots.id WHERE ${slots} AND bookings.event_id = ${eventId}
    ), attended AS (
      SELECT resource_id, person_id, status, attendance FROM booked JOIN slot_resources USING (slot_id)
      WHERE ${isSpecialist(teamId)}
    ), states AS (
      SELECT local_date AS "localDate", location_id AS "locationId", service_id AS "serviceId", NULL AS "resourceId",
        status, attendance, cancel_reason AS "cancelReason", count(*)
      FROM booked GROUP BY ${state}, GROUPING SETS (${DIMENSIONS})
      UNION ALL
      SELECT NULL, NULL, NULL, resource_id, status, attendance, NULL, count(*) FROM attended GROUP BY resource_id, status, attendance
    ), people AS (
      SELECT local_date AS "localDate", location_id AS "locationId", service_id AS "serviceId", NULL AS "resourceId", count(*)
      FROM (SELECT ${DIMENSIONS} FROM booked WHERE status = 'confirmed' GROUP BY person_id, GROUPING SETS ((), ${DIMENSIONS})) AS visitors
      GROUP BY ${DIMENSIONS}
      UNION ALL
      SELECT NULL, NULL, NULL, resource_id, count(*)
      FROM (SELECT DISTINCT resource_id, person_id FROM attended WHERE status = 'confirmed') AS visitors GROUP BY resource_id
    ), quarters AS (
      -- Every zone's hours and days begin on a quarter of an hour, so SQL needs to know no zone.
      SELECT date_bin('15 minutes', created_at, '2000-01-01Z') AS start, count(*) FROM booked GROUP BY start
    )
    SELECT ${rowsOf('states')}, ${rowsOf('people')}, ${rowsOf('quarters')}`;
  return (await counts.execute(tx)).rows[0]!;
}

function isSpecialist(teamId: string | null) {
  return sql`resource_id IN (SELECT id FROM resources WHERE kind = 'specialist' AND team_id IS NOT DISTINCT FROM ${teamId})`;
}

function rowsOf(name: string) {
  const table = sql.ref(name);
  return sql`(SELECT coalesce(json_agg(${table}), '[]') FROM ${table}) AS ${table}`;
}
