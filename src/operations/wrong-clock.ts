import { sql } from 'kysely';
import type { Db } from '../platform/database/database.ts';
import type { Tables } from '../platform/database/tables.ts';
import type { Platform } from '../platform/platform.ts';

/** Longer than any lease, so that none is taken from an instance at work. */
const MARGIN_MS = 5 * 60_000;

/** Times that work waits for, and that do no harm if they come early. */
const WAITS: { [Table in keyof Tables]?: (keyof Tables[Table] & string)[] } = {
  reminderProgress: ['remindedUntil'],
  noticeChannels: ['busyUntil', 'paidUntil'],
  noticeDeliveries: ['nextAttemptAt'],
  farewells: ['nextAttemptAt', 'createdAt'],
  webhooks: ['pausedUntil'],
  webhookDeliveries: ['nextAttemptAt'],
  bitrixSyncs: ['busyUntil'],
  holdSources: ['nextPollAt', 'leaseUntil'],
  paymentAttempts: ['dueAt'],
  paymentRefunds: ['dueAt'],
  attempts: ['resetsAt'],
  emailCodes: ['expiresAt'],
};

/** Reminders move their mark every few seconds, so it shows when the service last ran, by the clock of that time. */
export async function lastRanAt(db: Db): Promise<Date | undefined> {
  return (await db.selectFrom('reminderProgress').select('remindedUntil').executeTakeFirst())?.remindedUntil;
}

/** A clock that was ahead leaves work waiting for a day that is now far off. Like a restore, this reaches every folder. */
export async function mendAfterWrongClock({ db, database, clock, log }: Platform): Promise<void> {
  const ranAt = await lastRanAt(db);
  if (!ranAt || ranAt.getTime() <= clock.now().getTime() + MARGIN_MS) return;
  // Another instance may have followed a change of the clock that this one has yet to see or believe.
  const now = await clock.read(db);
  const soon = new Date(now.getTime() + MARGIN_MS);
  if (clock.doubt || ranAt <= soon) return;

  await database.transaction(async (tx) => {
    for (const [table, columns] of Object.entries(WAITS)) {
      for (const column of columns.map((name) => sql.ref(name))) {
        await sql`UPDATE ${sql.table(table)} SET ${column} = ${now} WHERE ${column} > ${soon}`.execute(tx);
      }
    }
    await tx.updateTable('tasks').set({ dueAt: now }).where('createdAt', '>', soon).execute();
    await tx
      .deleteFrom('sessions')
      .where(sql<boolean>`created_at > ${soon} OR (kiosk AND expires_at > ${soon})`)
      .execute();
  });
  log.warn({ lastRanAt: ranAt, now }, 'the clock has gone back, and work that was left in the future is due again');
}
