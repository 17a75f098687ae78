import { sql } from 'kysely';
import type { Db } from '../platform/database/database.ts';
import { skipToEnd } from '../platform/journal-end.ts';
import type { Revoked } from '../platform/revoked.ts';
import { FOLLOWER } from './follow.ts';

/** Whatever was waiting in the backup has probably gone out since. Silence is cheaper than a stale message. */
export async function dropWaiting(tx: Db, now: Date): Promise<void> {
  await skipToEnd(tx, FOLLOWER);
  await tx
    .updateTable('noticeDeliveries')
    .set({ state: 'outdated', nextAttemptAt: null })
    .where('state', '=', 'queued')
    .execute();
  await tx.deleteFrom('farewells').execute();
  await tx.deleteFrom('noticeChannels').execute();
  await tx.deleteFrom('reminderProgress').execute();
  await tx.insertInto('reminderProgress').values({ remindedUntil: now }).execute();
}

export async function revokeAgain(tx: Db, revoked: Revoked): Promise<void> {
  await sql`DELETE FROM calendar_feeds WHERE person_id = ANY (${revoked('feed')})`.execute(tx);
}
