import { sql } from 'kysely';
import { CATALOGUE_CHANGED } from '../../catalogue/change-event.ts';
import { findOrCreate } from '../../catalogue/find-or-create.ts';
import type { BookedChoice, ScheduleImport } from '../../contract/imports.ts';
import type { Db } from '../../platform/database/database.ts';
import { type Act, record } from '../../platform/journal.ts';
import type { Platform } from '../../platform/platform.ts';
import { paced } from '../../platform/spreadsheets/pace.ts';
import type { Upload } from '../../platform/spreadsheets/upload.ts';
import type { ScheduleChanges, Seats, SlotSpec, SlotUpdate } from '../../seats/index.ts';
import type { MayPlan } from '../planner.ts';
import type { StoredSlot } from '../rules/slot.ts';
import { toPeriods } from '../rules/spans.ts';
import { readSlots, scheduleStamp } from '../stored-slots.ts';
import { takeAway } from '../take-away.ts';
import { compareSchedule, type Comparison } from './compare-schedule.ts';
import { bringsNews, type Directory, namesToCreate, readDirectory, realIds } from './directory.ts';
import { findClashes } from './find-clashes.ts';
import { previewSchedule } from './preview-schedule.ts';
import { readShifts, type ScheduleFile } from './read-shifts.ts';
import { wantedSlots } from './wanted-slots.ts';

export interface ScheduleImportJob {
  eventId: string;
  upload: Upload;
  act: Act;
  dryRun?: boolean;
  booked?: BookedChoice;
  /** Moves every date of the file. */
  shiftDays?: number;
  /** Left out, the whole event. */
  mayPlan?: MayPlan;
}

interface Plan extends Comparison {
  directory: Directory;
  stamp: string;
}

/** Compares the file with the schedule outside any transaction, and again within only if that has changed meanwhile. */
export async function importSchedule(
  { db, signals }: Platform,
  seats: Seats,
  job: ScheduleImportJob,
): Promise<ScheduleImport> {
  const { eventId, act } = job;
  const file = await readShifts(job.upload, job.shiftDays ?? 0);
  let plan = await planImport(db, file, job);
  if (job.dryRun) return { ...countsOf(plan), preview: await previewSchedule(file, plan.directory, plan) };
  if (plan.added.length + plan.changed.length + plan.removed.length === 0) return countsOf(plan);

  await seats.changeSchedule(eventId, act.actorId, async (tx) => {
    if ((await scheduleStamp(tx, eventId)) !== plan.stamp) plan = await planImport(tx, file, job);
    return changesOf(tx, plan, job);
  });
  signals.send(CATALOGUE_CHANGED, [eventId]);
  return countsOf(plan);
}

async function planImport(db: Db, file: ScheduleFile, job: ScheduleImportJob): Promise<Plan> {
  const { eventId, booked = 'refuse', mayPlan = () => true } = job;
  const stamp = await scheduleStamp(db, eventId);
  const directory = await readDirectory(db, eventId);
  const wanted = await wantedSlots(file, directory, mayPlan);
  const stored = await storedAt(db, eventId, new Set(wanted.map(({ locationId }) => locationId)));
  const comparison = await compareSchedule(file, directory, { wanted, stored }, booked, job.act.now.getTime());
  await findClashes(db, file, directory, comparison);
  file.faults.refuseIfAny();
  return { ...comparison, directory, stamp };
}

/**
 * A slot that staff withdrew is among them, so that the old file does not put a sick doctor back to work.
 * One that an import withdrew is not, so that what a file took away a file can bring back.
 */
async function storedAt(db: Db, eventId: string, locationIds: Iterable<string>): Promise<StoredSlot[]> {
  const byLocation = [];
  for (const locationId of locationIds)
    byLocation.push(await readSlots(db, eventId, (slots) => slots.and({ locationId })));
  const stored = byLocation.flat();
  if (!stored.some(({ withdrawn }) => withdrawn)) return stored;
  const imports = await db
    .selectFrom('journal')
    .select(sql<string>`jsonb_array_elements_text(data -> 'withdrawnIds')`.as('id'))
    .where('eventId', '=', eventId)
    // Always true. Numbered entries and fresh ones each have an index, and this lets both be used.
    .where(sql<boolean>`(seq IS NULL OR seq IS NOT NULL)`)
    .where('kind', '=', 'schedule.imported')
    .execute();
  const dropped = new Set(imports.map(({ id }) => id));
  return stored.filter(({ id }) => !dropped.has(id));
}

async function changesOf(tx: Db, plan: Plan, { eventId, act, booked }: ScheduleImportJob): Promise<ScheduleChanges> {
  const { directory } = plan;
  const real = bringsNews(directory)
    ? realIds(directory, await findOrCreate(tx, act, eventId, namesToCreate(directory)))
    : (id: string) => id;
  const add: SlotSpec[] = [];
  await paced(plan.added, ({ locationId, serviceId, spans, capacity, resourceIds }) =>
    add.push({
      locationId: real(locationId),
      serviceId: real(serviceId),
      resourceIds: resourceIds.map(real),
      dates: toPeriods(spans),
      capacity,
      imported: true,
    }),
  );
  const update: SlotUpdate[] = [];
  await paced(plan.changed, ({ id, version, spans, capacity, resourceIds }) =>
    update.push({ slotId: id, version, capacity, dates: toPeriods(spans), resourceIds: resourceIds.map(real) }),
  );
  const { remove, withdraw } = await takeAway(tx, plan.removed, { withdrawBooked: booked === 'withdraw' });
  const data = { ...countsOf(plan), withdrawnIds: withdraw.map(({ slotId }) => slotId) };
  await record(tx, act, { kind: 'schedule.imported', teamId: directory.teamId, eventId, subjectId: eventId, data });
  return { add, update, remove, withdraw };
}

function countsOf({ added, changed, removed, kept, unchanged }: Comparison): ScheduleImport {
  return {
    added: added.length,
    changed: changed.length,
    removed: removed.length,
    unchanged: unchanged.size + kept.length,
  };
}
