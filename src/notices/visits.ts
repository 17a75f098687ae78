import { type RawBuilder, sql } from 'kysely';
import type { Period } from '../contract/slots.ts';
import type { Db } from '../platform/database/database.ts';
import { hashOf } from '../platform/ids.ts';

/** A slot, as a person needs to know it. */
export interface Visit {
  eventTitle: string;
  sensitive: boolean;
  service: string;
  preparation: string;
  location: string;
  address: string;
  timeZone: string;
  specialists: string[];
  rooms: string[];
  dates: Period[];
  withdrawnReason: string | null;
}

export interface KeptVisit extends Omit<Visit, 'dates'> {
  dates: { start: string; end: string }[];
}

export interface SlotNow {
  visit: Visit;
  locationId: string;
  free: number;
}

/** What may leave the app. Of a sensitive event, nothing that would give its service away. */
export function discreet(visit: Visit, sensitive = visit.sensitive): Visit {
  if (!sensitive) return visit;
  return { ...visit, service: '', specialists: [], rooms: [], preparation: '', withdrawnReason: null };
}

export async function slotsNow(db: Db, slotIds: readonly string[]): Promise<Map<string, SlotNow>> {
  const names = (kind: string): RawBuilder<string[]> => sql`ARRAY (
    SELECT r.name FROM slot_resources JOIN resources r ON r.id = resource_id WHERE slot_id = s.id AND r.kind = ${kind} ORDER BY 1)`;
  type Row = Omit<Visit, 'dates'> & Omit<SlotNow, 'visit'> & { id: string; starts: Date[]; ends: Date[] };
  const { rows } = await sql<Row>`
    SELECT s.id, s.location_id, e.title AS event_title, e.sensitive, v.name AS service, v.preparation,
      l.name AS location, l.address, l.time_zone,
      ${names('specialist')} AS specialists, ${names('room')} AS rooms,
      ARRAY (SELECT lower(t) FROM unnest(s.times) t) AS starts, ARRAY (SELECT upper(t) FROM unnest(s.times) t) AS ends,
      CASE WHEN s.withdrawn THEN 0 ELSE s.capacity - s.taken END AS free, s.withdrawn_reason
    FROM slots s
    JOIN events e ON e.id = s.event_id JOIN services v ON v.id = s.service_id JOIN locations l ON l.id = s.location_id
    WHERE s.id = ANY (${[...new Set(slotIds)]}::uuid[])`.execute(db);
  return new Map(
    rows.map(({ id, locationId, free, starts, ends, ...visit }) => {
      const dates = starts.map((start, index) => ({ start, end: ends[index]! }));
      return [id, { locationId, free, visit: { ...visit, dates } }];
    }),
  );
}

/** Stores visits as notices describe them, given with their events, and returns the id of each. */
export async function keepVisits(tx: Db, eventIds: ReadonlyMap<Visit, string>): Promise<Map<Visit, string>> {
  const rows = [...eventIds].map(([visit, eventId]) => {
    return { id: hashOf(eventId + JSON.stringify(visit)).slice(0, 32), eventId, visit };
  });
  await sql`
    INSERT INTO notice_visits (id, event_id, visit)
    SELECT * FROM json_to_recordset(${JSON.stringify(rows)}) AS kept (id uuid, "eventId" uuid, visit jsonb)
    ON CONFLICT DO NOTHING`.execute(tx);
  return new Map(rows.map(({ visit, id }) => [visit, id]));
}

export async function keptVisits(db: Db, ids: readonly string[]): Promise<Map<string, Visit>> {
  const { rows } = await sql<{ id: string; visit: KeptVisit }>`
    SELECT id, visit FROM notice_visits WHERE id = ANY (${[...new Set(ids)]}::uuid[])`.execute(db);
  return new Map(rows.map(({ id, visit }) => [id, { ...visit, dates: readPeriods(visit.dates) }]));
}

export function readPeriods(written: KeptVisit['dates']): Period[] {
  return written.map(({ start, end }) => ({ start: new Date(start), end: new Date(end) }));
}
