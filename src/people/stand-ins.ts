import { sql } from 'kysely';
import type { Db } from '../platform/database/database.ts';
import { newId } from '../platform/ids.ts';

/** Empty people, erased from the start, to whom bookings can be moved so that totals still count someone. */
export async function addStandIns(tx: Db, count: number, now: Date): Promise<string[]> {
  const ids = Array.from({ length: count }, newId);
  await sql`
    INSERT INTO people (id, kind, name, search_name, active, created_at, erased_at)
    SELECT id, 'guest', '', '', false, ${now}, ${now} FROM unnest(${ids}::uuid[]) AS id`.execute(tx);
  return ids;
}
