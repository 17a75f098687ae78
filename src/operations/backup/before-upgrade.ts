import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Migration } from '../../platform/database/migrate.ts';
import { backupFolder } from '../../platform/line-log.ts';
import type { Foundation } from '../../platform/platform.ts';
import { BEFORE_UPGRADE, listBackups, nameFor } from './folder.ts';
import { appliedMigrations } from './tables.ts';
import { writeBackup } from './write-backup.ts';

/** An older release refuses a newer schema, so this file is the way back. If it cannot be written, nothing migrates. */
export async function backUpBeforeUpgrade(
  { settings, database, clock, log }: Foundation,
  migrations: readonly Migration[],
): Promise<void> {
  const applied = await database.onConnection(appliedMigrations);
  const isOlder =
    applied.length < migrations.length && applied.every((name) => migrations.some((m) => m.name === name));
  if (applied.length === 0 || !isOlder) return;

  const folder = backupFolder(settings);
  const now = await clock.read(database.db);
  const name = nameFor(now, BEFORE_UPGRADE);
  // Writing the file says what is wrong with the folder.
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch(() => undefined);
  await writeBackup(database, join(folder, name), now);
  // A supervisor that restarts a failing upgrade would otherwise fill the disk.
  for (const earlier of await listBackups(folder, now, BEFORE_UPGRADE)) {
    if (earlier.name !== name) await rm(join(folder, earlier.name));
  }
  log.info({ file: join(folder, name) }, 'backed up before upgrading the database');
}
