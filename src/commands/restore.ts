import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { type App, createApp } from '../app.ts';
import { afterRestore as dropOldDeliveries } from '../integrations/after-restore.ts';
import { MIGRATIONS } from '../migrations/index.ts';
import { afterRestore as dropOldNotices } from '../notices/after-restore.ts';
import { verifyBackup } from '../operations/backup/file.ts';
import { backupFolder } from '../operations/backup/nightly.ts';
import { restoreBackup } from '../operations/backup/restore-backup.ts';
import { databaseClock } from '../platform/clock.ts';
import { Database } from '../platform/database/database.ts';
import { findKey } from '../platform/key/installation-key.ts';
import { createLog } from '../platform/log.ts';
import { type Settings, StartError } from '../platform/settings.ts';
import { ERASURE_LOG, repeatErasures } from '../privacy/erasure-log.ts';
import { openEngine } from './open-engine.ts';

export async function restore(settings: Settings, path: string): Promise<void> {
  const file = resolve(path);
  const header = await verifyBackup(file);
  const log = createLog(settings.LOG_LEVEL);
  const database = new Database(await openEngine(settings), log);
  const clock = databaseClock();
  const key = await findKey(settings, [dirname(file), dirname(dirname(file))]);
  // Wired before anything is loaded, so that a wrong setting cannot come between the data and its erasures.
  const app = await createApp({ settings, log, database, clock, key });
  try {
    const { rowCount, foreignTables } = await restoreBackup(
      { database, key },
      { file, header },
      MIGRATIONS,
      async (tx) => {
        const now = await clock.read(tx);
        await dropOldNotices(tx, now);
        await dropOldDeliveries(tx, now);
      },
    );
    await key.keepCopy(settings, log);
    console.log(`Restored ${rowCount} records as they were at ${header.createdAt}.`);
    if (foreignTables.length > 0)
      console.log(`Left out tables that are not Slotkeeper's: ${foreignTables.join(', ')}.`);
    await repeatLaterErasures(app, [dirname(file), backupFolder(settings)]);
    // Until the first vacuum the planner would take every table for empty.
    await database.pool.query('ANALYZE');
  } finally {
    await app.close();
  }
}

async function repeatLaterErasures({ platform, seats }: App, folders: string[]): Promise<void> {
  const places = [...new Set(folders)].map((folder) => join(folder, ERASURE_LOG));
  const logs = places.filter((place) => existsSync(place));
  if (logs.length === 0) console.log(`Found no erasure log at ${places.join(' or ')}, so no erasure was repeated.`);
  for (const log of logs) {
    const count = await repeatErasures(platform, seats, log).catch((error: unknown) => {
      throw new StartError(
        `The erasures in ${log} could not be repeated: ${String(error)}\nDo not serve from this database. Restore again into a new one.`,
      );
    });
    console.log(`Later erasures repeated from ${log}: ${count}.`);
  }
}
