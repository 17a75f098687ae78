import { MAX_LOCATIONS, MAX_SERVICES } from '../contract/catalogue.ts';
import type { Db } from '../platform/database/database.ts';
import { Refusal } from '../platform/refusal.ts';

const LIMITS = { locations: MAX_LOCATIONS, services: MAX_SERVICES };

/** The visitor's page gets an event's whole catalogue in one answer, so its size is bounded. */
export async function checkRoomFor(tx: Db, eventId: string, table: keyof typeof LIMITS, more: number): Promise<void> {
  const { count } = await tx
    .selectFrom(table)
    .select((row) => row.fn.countAll<number>().as('count'))
    .where('eventId', '=', eventId)
    .executeTakeFirstOrThrow();
  const limit = LIMITS[table];
  if (count + more > limit)
    throw new Refusal('too_large', { reason: table, limit, detail: `An event has at most ${limit} ${table}.` });
}
