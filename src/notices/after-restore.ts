import type { Db } from '../platform/database/database.ts';
import { skipToEnd } from '../platform/journal-end.ts';
import { FOLLOWER } from './follow.ts';

/** Whatever was waiting in the backup has probably gone out since. Silence is cheaper than a stale message. */
export async function afterRestore(tx: Db, now: Date): Promise<void> {
  await skipToEnd(tx, FOLLOWER);
  await tx
    .updateTable('noticeDeliveries')
    .set({ state: 'outdated', nextAttemptAt: null })
    .where('state', '=', 'queued')
    .execute();
  await tx.deleteFrom('noticeChannels').execute();
  await tx.deleteFrom('reminderProgress').execute();
  await tx.insertInto('reminderProgress').values({ remindedUntil: now }).execute();
}
