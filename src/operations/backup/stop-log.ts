import { join } from 'node:path';
import { sql } from 'kysely';
import { z } from 'zod';
import type { Database } from '../../platform/database/database.ts';
import { hashOf } from '../../platform/ids.ts';
import { appendLines, backupFolder, readLines } from '../../platform/line-log.ts';
import type { Settings } from '../../platform/settings.ts';

// Mail that waits in a backup has not gone out only if the service was stopped then and has not run since. The backup
// says the first. This file says the second: each start answers the lines of its own database.

const STOP_LOG = 'stops.log';

const Line = z.object({ stop: z.string(), database: z.string(), started: z.boolean() });

/** Only a stopped service lets a command open the embedded database. On PostgreSQL a running one stays connected. */
export async function isStopped({ engine, db }: Database): Promise<boolean> {
  if (engine.kind === 'embedded') return true;
  const { rows } = await sql`
    SELECT FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid()
      AND application_name = current_setting('application_name')`.execute(db);
  return rows.length === 0;
}

/** This database holds the waiting mail of the backup that has this stop. */
export function noteStop(settings: Settings, stop: string): Promise<void> {
  return appendLines(join(backupFolder(settings), STOP_LOG), [{ stop, database: nameOf(settings), started: false }]);
}

export async function noteStart(settings: Settings): Promise<void> {
  const file = join(backupFolder(settings), STOP_LOG);
  const own = (await readLines(file, Line)).lines.filter(({ database }) => database === nameOf(settings));
  const unanswered = own.slice(own.findLastIndex(({ started }) => started) + 1);
  await appendLines(
    file,
    unanswered.map((line) => ({ ...line, started: true })),
  );
}

export async function hasRunSince(stop: string, folders: string[]): Promise<boolean> {
  const logs = await Promise.all(folders.map((folder) => readLines(join(folder, STOP_LOG), Line)));
  return logs.some(({ lines }) => lines.some((line) => line.stop === stop && line.started));
}

/** The database's name alone: its host, user and password may be written otherwise tomorrow. */
function nameOf({ DATABASE_URL }: Settings): string {
  return DATABASE_URL ? hashOf(/([^/?]*)(\?.*)?$/.exec(DATABASE_URL)![1]!).slice(0, 16) : 'embedded';
}
