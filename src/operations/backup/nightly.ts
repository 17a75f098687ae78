import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Cron } from 'croner';
import { z } from 'zod';
import type { Platform } from '../../platform/platform.ts';
import { parseSettings, type Settings } from '../../platform/settings.ts';
import { UNFINISHED, writeBackup } from './write-backup.ts';

export const BACKUP_JOB = 'backup';
const NIGHTLY_NAME = /^slotkeeper-(\d{4})(\d\d)(\d\dT\d\d)(\d\d)(\d\dZ)\.backup$/;

export interface BackupPlan {
  folder: string;
  /** Zero turns them off. */
  kept: number;
  schedule: string;
}

/** PostgreSQL usually has backups of its own, and its instances may have no lasting disk. */
export function readBackupPlan(settings: Settings): BackupPlan {
  const { BACKUPS_KEPT, BACKUP_SCHEDULE } = parseSettings(
    {
      BACKUPS_KEPT: z.coerce
        .number()
        .int()
        .min(0)
        .default(settings.DATABASE_URL ? 0 : 14)
        .describe('give how many nightly backups to keep, or 0 for none.'),
      BACKUP_SCHEDULE: z
        .string()
        .refine(isSchedule)
        .default('30 3 * * *')
        .describe('give a cron pattern, such as "30 3 * * *" for 03:30 every night.'),
    },
    settings.environment,
  );
  return { folder: backupFolder(settings), kept: BACKUPS_KEPT, schedule: BACKUP_SCHEDULE };
}

export function backupFolder(settings: Settings): string {
  return join(settings.DATA_DIR, 'backups');
}

export function scheduleBackups({ jobs, database, clock }: Platform, { folder, kept, schedule }: BackupPlan): void {
  if (kept === 0) return;
  jobs.cron(BACKUP_JOB, schedule, async () => {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const leftovers = (await readdir(folder)).filter((name) => /^slotkeeper-/.test(name) && name.endsWith(UNFINISHED));
    const now = clock.now();
    await Promise.all(leftovers.map((name) => rm(join(folder, name), { force: true })));
    await writeBackup(database, join(folder, `slotkeeper-${now.toISOString().replace(/[-:]|\.\d+/g, '')}.backup`), now);
    // Only after a success, so that a run of failures never eats the good ones.
    for (const { name } of (await listBackups(folder)).slice(kept)) await rm(join(folder, name));
  });
}

/** The nightly files, newest first. Whatever else the operator keeps in the folder is theirs. */
export async function listBackups(folder: string): Promise<{ name: string; bytes: number; createdAt: Date }[]> {
  const names = (await readdir(folder).catch(() => [])).filter((name) => NIGHTLY_NAME.test(name));
  return Promise.all(
    names
      .sort()
      .reverse()
      .map(async (name) => {
        const { size } = await stat(join(folder, name));
        // The file's own time would change when the folder is copied.
        return { name, bytes: size, createdAt: new Date(name.replace(NIGHTLY_NAME, '$1-$2-$3:$4:$5')) };
      }),
  );
}

function isSchedule(pattern: string): boolean {
  try {
    return new Cron(pattern).nextRun() !== null;
  } catch {
    return false;
  }
}
