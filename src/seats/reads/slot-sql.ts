import { type Expression, type RawBuilder, sql } from 'kysely';
import type { Substitution } from '../../contract/rules/meetings.ts';

// Who and where a slot's meetings are, for a query that has the table of slots under the name given.

/** For a table of slots or of bookings. */
export function hasSeveralMeetings(table = 'slots'): RawBuilder<boolean> {
  const row = sql.table(table);
  return sql`(${row}.times <> multirange(range_merge(${row}.times)))`;
}

export function regularResourceIds(slots = 'slots'): RawBuilder<string[]> {
  return sql`ARRAY(SELECT resource_id::text FROM slot_resources WHERE slot_id = ${sql.table(slots)}.id AND regular)`;
}

/** A condition on `slot_resources`. */
export function takesMeeting(period: Expression<unknown>): RawBuilder<boolean> {
  return sql`(slot_resources.meetings IS NULL OR slot_resources.meetings && ${period})`;
}

/** Null when every meeting has the regular resources. */
export function substitutionsOf(slots = 'slots'): RawBuilder<Substitution[] | null> {
  const row = sql.table(slots);
  return sql`CASE WHEN ${hasSeveralMeetings(slots)} THEN (
    SELECT json_agg(json_build_object(
      'start', (extract(epoch FROM lower(meeting)) * 1000)::bigint,
      'resourceIds', ARRAY(
        SELECT resource_id FROM slot_resources WHERE slot_id = ${row}.id AND ${takesMeeting(sql`meeting`)} ORDER BY 1)
    ) ORDER BY meeting)
    FROM unnest(${row}.times) AS meeting
    WHERE EXISTS (SELECT FROM slot_resources WHERE slot_id = ${row}.id AND regular <> (meetings && meeting))
  ) END`;
}
