import { sql } from 'kysely';
import type { Db } from './database/database.ts';

/** The number of the newest numbered entry. */
export async function journalEnd(db: Db): Promise<number> {
  const { rows } = await sql<{ seq: number }>`SELECT coalesce(max(seq), 0) AS seq FROM journal`.execute(db);
  return rows[0]!.seq;
}

/** Makes a follower pass over everything that has been numbered so far, or up to an `end` read earlier. */
export async function skipToEnd(tx: Db, follower: string, end?: number): Promise<void> {
  const seq = end ?? (await journalEnd(tx));
  await tx
    .insertInto('journalPositions')
    .values({ name: follower, seq })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ seq }).where('journalPositions.seq', '<', seq))
    .execute();
}
