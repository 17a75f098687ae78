import { resolve } from 'node:path';
import { afterRestore as dropOldDeliveries } from '../integrations/after-restore.ts';
import { MIGRATIONS } from '../migrations.ts';
import { afterRestore as dropOldNotices } from '../notices/after-restore.ts';
import { verifyBackup } from '../platform/backup/file.ts';
import { restoreBackup } from '../platform/backup/restore-backup.ts';
import { databaseClock } from '../platform/clock.ts';
import { Database } from '../platform/database/database.ts';
import { createLog } from '../platform/log.ts';
import type { Settings } from '../platform/settings.ts';
import { openEngine } from './open-engine.ts';

export async function restore(settings: Settings, path: string): Promise<void> {
  const file = resolve(path);
  const header = await verifyBackup(file);
  const log = createLog(settings.LOG_LEVEL);
  const database = new Database(await openEngine(settings), log);
  const clock = databaseClock();
  try {
    const { rowCount, foreignTables } = await restoreBackup(database, { file, header }, MIGRATIONS, async (tx) => {
      const now = await clock.read(tx);
      await dropOldNotices(tx, now);
      await dropOldDeliveries(tx, now);
    });
    console.log(`Restored ${rowCount} records as they were at ${header.createdAt}.`);
    if (foreignTables.length > 0)
      console.log(`Left out tables that are not Slotkeeper's: ${foreignTables.join(', ')}.`);
  } finally {
    await database.close();
  }
}
