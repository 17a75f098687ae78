import { dirname, join } from 'node:path';
import { z } from 'zod';
import { Id, Instant } from '../contract/common.ts';
import { ErasureReason } from '../contract/privacy.ts';
import { dropFarewells } from '../notices/farewell.ts';
import type { InstallationKey } from '../platform/key/installation-key.ts';
import { appendLines, backupFolder, readLines, replaceLines } from '../platform/line-log.ts';
import type { Platform } from '../platform/platform.ts';
import type { Seats } from '../seats/index.ts';
import { eraseContact, eraseInEvent, finishErasures, note } from './erase.ts';
import { copyHashesToFile, restoreHashes } from './hash-log.ts';
import type { StoredErasure } from './schema.ts';

// A backup still holds whoever was erased after it was made. This file, of ids alone, outlives the database and
// lets a restore erase them again. Retention happens again by itself, so only the sources' contacts that it erased
// are here: the backup may lack the person they were matched by.

export const ERASURE_LOG = 'erasures.log';

const Line = z.object({
  id: Id,
  subjectId: z.union([Id, z.hash('sha256')]),
  eventId: Id.nullable(),
  sourceId: Id.nullable(),
  reason: ErasureReason,
  actorId: Id.nullable(),
  requestedAt: Instant,
  /** Release 0.1.0 wrote a source's person as a hash with no key. */
  keyed: z.boolean().default(false),
  /** The first task of a source's person. It finds them in a backup whose hashes have another key. */
  taskId: Id.nullable().default(null),
});
type Line = z.output<typeof Line>;

/** Appends what the file lacks. Every instance does so, and has the whole log whichever of them did the erasing. */
export async function copyErasuresToFile({ db, settings, key }: Platform): Promise<void> {
  const erasures = await db
    .selectFrom('erasures')
    .selectAll()
    .select((eb) =>
      eb
        .selectFrom('tasks')
        .select('tasks.id')
        .whereRef('personKey', '=', 'erasures.subjectId')
        .whereRef('tasks.sourceId', '=', 'erasures.sourceId')
        .orderBy('tasks.id')
        .limit(1)
        .as('taskId'),
    )
    .where((eb) => eb('reason', '<>', 'retention').or('sourceId', 'is not', null))
    .orderBy('id')
    .execute();
  if (erasures.length === 0) return;
  const file = join(backupFolder(settings), ERASURE_LOG);
  const { lines } = await readLines(file, Line);
  if (lines.some(hasNoKey)) {
    const taskIds = new Map(erasures.map(({ id, taskId }) => [id, taskId]));
    const keyed = lines.map((line) => ({ ...withKey(key, line), taskId: taskIds.get(line.id) ?? line.taskId }));
    await replaceLines(
      file,
      keyed.map((line) => Line.encode(line)),
    );
  }
  const written = new Set(lines.map((erasure) => erasure.id));
  await appendLines(
    file,
    erasures.filter(({ id }) => !written.has(id)).map((erasure) => Line.encode({ ...erasure, keyed: true })),
  );
  await copyHashesToFile(db, dirname(file));
}

/**
 * After a restore, repeats the file's erasures that the restored destruction log lacks, and returns how many.
 * One that it has is not repeated: a consent withdrawn long ago must not wipe a booking made since.
 */
export async function repeatErasures(platform: Platform, seats: Seats, file: string): Promise<number> {
  const { lines, unreadable } = await readLines(file, Line);
  const erasures: StoredErasure[] = [];
  for (const line of lines) erasures.push(await erasureOf(platform, line));
  await restoreHashes(platform.db, dirname(file));
  if (unreadable > 0) platform.log.warn({ file, unreadable }, 'skipped unreadable lines of the erasure log');
  let repeated = 0;
  // Whole people are noted first, or repeating an outsider's last withdrawal would log their erasure a second time.
  for (const erasure of [...erasures.filter(({ eventId }) => !eventId), ...erasures.filter(({ eventId }) => eventId)]) {
    if (!(await isMissing(platform, erasure))) continue;
    if (erasure.sourceId) await eraseContact(platform, erasure);
    else if (erasure.eventId) await eraseInEvent(platform, seats, erasure.eventId, [erasure]);
    // Noted even if there was nothing to erase, or the next restore would repeat it on newer data.
    await note(platform.db, [{ ...erasure, finishedAt: erasure.eventId ? platform.clock.now() : null }]);
    repeated++;
  }
  await finishErasures(platform, seats);
  // They were told the first time.
  await dropFarewells(platform.db, platform.clock.now());
  return repeated;
}

async function isMissing({ db }: Platform, { id, subjectId, eventId, sourceId }: StoredErasure): Promise<boolean> {
  const has = async (table: 'erasures' | 'people' | 'events' | 'holdSources', key: string): Promise<boolean> =>
    (await db.selectFrom(table).select('id').where('id', '=', key).execute()).length > 0;
  if (await has('erasures', id)) return false;
  if (sourceId) return has('holdSources', sourceId);
  return (await has('people', subjectId)) && (!eventId || has('events', eventId));
}

async function erasureOf({ db, key }: Platform, line: Line): Promise<StoredErasure> {
  const { id, subjectId, eventId, sourceId, reason, actorId, requestedAt, taskId } = withKey(key, line);
  const task = taskId && (await db.selectFrom('tasks').select('personKey').where('id', '=', taskId).executeTakeFirst());
  return {
    id,
    subjectId: task ? task.personKey : subjectId,
    eventId,
    sourceId,
    reason,
    actorId,
    requestedAt,
    finishedAt: null,
  };
}

function hasNoKey({ sourceId, keyed }: Line): boolean {
  return sourceId !== null && !keyed;
}

function withKey(key: InstallationKey, line: Line): Line {
  return hasNoKey(line) ? { ...line, subjectId: key.rehash(line.subjectId), keyed: true } : line;
}
