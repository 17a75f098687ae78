import { type Expression, type ExpressionBuilder, sql, type SqlBool } from 'kysely';
import type { Db } from '../platform/database/database.ts';
import type { Tables } from '../platform/database/tables.ts';
import { regularResourceIds, substitutionsOf } from '../seats/reads/slot-sql.ts';
import type { StoredSlot } from './rules/slot.ts';
import type { Span } from './rules/spans.ts';

export type SlotFilter = (slots: ExpressionBuilder<Tables, 'slots'>) => Expression<SqlBool>;

const MILLISECONDS = sql`(extract(epoch FROM lower(span)) * 1000)::bigint AS start, (extract(epoch FROM upper(span)) * 1000)::bigint AS end`;

/** An event's slots in order of time, withdrawn ones too. */
export function readSlots(db: Db, eventId: string, filter: SlotFilter, limit?: number): Promise<StoredSlot[]> {
  return db
    .selectFrom('slots')
    .select(['id', 'locationId', 'serviceId', 'localDate', 'capacity', 'taken', 'withdrawn', 'imported', 'version'])
    .select([
      'afterMidnight',
      sql<Span[]>`(SELECT json_agg(spans) FROM (SELECT ${MILLISECONDS} FROM unnest(times) AS span) AS spans)`.as(
        'spans',
      ),
      regularResourceIds().as('resourceIds'),
      substitutionsOf().as('substitutions'),
    ])
    .where('eventId', '=', eventId)
    .where(filter)
    .orderBy('startsAt')
    .orderBy('id')
    .$if(limit !== undefined, (slots) => slots.limit(limit!))
    .execute();
}

export function withIds(ids: readonly string[]): SlotFilter {
  return () => sql`slots.id = ANY (${ids})`;
}

/** As an array, so that the slots are fetched by id even before a fresh import has statistics. */
export function usingResource(resourceId: string): SlotFilter {
  return () => sql`slots.id = ANY (ARRAY(SELECT slot_id FROM slot_resources WHERE resource_id = ${resourceId}))`;
}

export function during({ start, end }: Span): SlotFilter {
  return () => sql`starts_at < ${new Date(end)} AND times && tstzrange(${new Date(start)}, ${new Date(end)})`;
}

export interface Engagement extends Span {
  resourceId: string;
  slotId: string;
}

/** When these resources are at work within the span, in any event. */
export async function readEngagements(db: Db, resourceIds: readonly string[], within: Span): Promise<Engagement[]> {
  const { rows } = await sql<Engagement>`
    SELECT resource_id, slot_id, ${MILLISECONDS}
    FROM unnest(${resourceIds}::uuid[]) AS wanted (resource_id)
    JOIN slot_resources USING (resource_id), unnest(busy) AS span
    WHERE busy && tstzmultirange(tstzrange(${new Date(within.start)}, ${new Date(within.end)}))`.execute(db);
  return rows;
}

/** Changes whenever a slot, location or service of the event is added, edited or removed, but not with bookings. */
export async function scheduleStamp(db: Db, eventId: string): Promise<string> {
  const versions = ['slots', 'locations', 'services'].map(
    (table) => sql`SELECT id, version FROM ${sql.table(table)} WHERE event_id = ${eventId}`,
  );
  const { rows } = await sql<{ stamp: string }>`
    SELECT concat(count(*), ' ', bit_xor(uuid_hash_extended(id, version))) AS stamp
    FROM (${sql.join(versions, sql` UNION ALL `)}) AS parts`.execute(db);
  return rows[0]!.stamp;
}
