import { sql } from 'kysely';
import type { Figures } from '../contract/reports.ts';
import type { Db } from '../platform/database/database.ts';
import type { Selection } from './selection.ts';

type Dimension = 'all' | 'day' | 'location' | 'service' | 'specialist';

/** For each dimension, the figures by its date or id; the key of `all` is empty. */
export type Tally = Record<Dimension, Map<string, Figures>>;

export const NO_FIGURES: Readonly<Figures> = {
  places: 0,
  visits: 0,
  people: 0,
  reserved: 0,
  arrived: 0,
  noShow: 0,
  unmarked: 0,
  cancelled: 0,
  expired: 0,
};

const DIMENSION = sql`
  CASE WHEN local_date IS NOT NULL THEN 'day' WHEN location_id IS NOT NULL THEN 'location'
    WHEN service_id IS NOT NULL THEN 'service' ELSE 'all' END AS dimension,
  coalesce(to_char(local_date, 'YYYY-MM-DD'), location_id::text, service_id::text, '') AS key`;
const EVERY_DIMENSION = sql`GROUPING SETS ((), local_date, location_id, service_id)`;
const SPECIALIST = sql`'specialist' AS dimension, resource_id::text AS key`;

type Row = Partial<Figures> & { dimension: Dimension; key: string };

export async function tally(tx: Db, { eventId, teamId, slots }: Selection, now: Date): Promise<Tally> {
  const withSpecialists = sql`
    JOIN slot_resources ON slot_resources.slot_id = slots.id
    JOIN resources ON resources.id = resource_id AND kind = 'specialist' AND team_id IS NOT DISTINCT FROM ${teamId}`;
  const places = sql`coalesce(sum(capacity) FILTER (WHERE NOT withdrawn), 0) AS places`;
  const booked = sql`JOIN bookings ON bookings.slot_id = slots.id AND bookings.event_id = ${eventId}`;
  const counts = bookingCounts(now);
  const queries = [
    sql<Row>`SELECT ${DIMENSION}, ${places} FROM slots WHERE ${slots} GROUP BY ${EVERY_DIMENSION}`,
    sql<Row>`SELECT ${SPECIALIST}, ${places} FROM slots ${withSpecialists} WHERE ${slots} GROUP BY resource_id`,
    sql<Row>`SELECT ${DIMENSION}, ${counts} FROM slots ${booked} WHERE ${slots} GROUP BY ${EVERY_DIMENSION}`,
    sql<Row>`SELECT ${SPECIALIST}, ${counts} FROM slots ${booked} ${withSpecialists} WHERE ${slots} GROUP BY resource_id`,
  ];
  const result: Tally = {
    all: new Map(),
    day: new Map(),
    location: new Map(),
    service: new Map(),
    specialist: new Map(),
  };
  for (const query of queries)
    for (const { dimension, key, ...figures } of (await query.execute(tx)).rows)
      result[dimension].set(key, { ...NO_FIGURES, ...result[dimension].get(key), ...figures });
  return result;
}

/** A hold or an offer past its deadline is expired, whether or not a job has said so yet. */
function bookingCounts(now: Date) {
  const pending = sql`status IN ('held', 'offered')`;
  const live = sql`(status = 'confirmed' OR ${pending} AND held_until > ${now})`;
  return sql`
    count(*) FILTER (WHERE status = 'confirmed') AS visits,
    count(DISTINCT person_id) FILTER (WHERE status = 'confirmed') AS people,
    count(*) FILTER (WHERE ${pending} AND held_until > ${now}) AS reserved,
    count(*) FILTER (WHERE ${live} AND attendance = 'arrived') AS arrived,
    count(*) FILTER (WHERE ${live} AND attendance = 'no_show') AS no_show,
    count(*) FILTER (WHERE status = 'confirmed' AND attendance IS NULL) AS unmarked,
    count(*) FILTER (WHERE status = 'cancelled') AS cancelled,
    count(*) FILTER (WHERE status = 'expired' OR ${pending} AND held_until <= ${now}) AS expired`;
}
