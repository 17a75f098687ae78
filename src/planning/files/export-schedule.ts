import type { Language } from '../../contract/common.ts';
import { resourcesAt } from '../../contract/rules/meetings.ts';
import { ChosenRows } from '../../platform/database/chosen-rows.ts';
import type { Db } from '../../platform/database/database.ts';
import { headingsIn } from '../../platform/spreadsheets/headings.ts';
import type { Cell, Sheet } from '../../platform/spreadsheets/write.ts';
import type { MayPlan } from '../planner.ts';
import type { StoredSlot } from '../rules/slot.ts';
import type { Span } from '../rules/spans.ts';
import { MINUTE, timeLabel } from '../rules/wall-clock.ts';
import { readSlots, withIds } from '../stored-slots.ts';
import { NAME_SEPARATOR, SCHEDULE_COLUMNS } from './columns.ts';
import { wallReader } from './compare-schedule.ts';
import { type Directory, namesOf, readDirectory } from './directory.ts';

interface Run extends Span {
  slot: StoredSlot;
  visit: number;
  course?: number;
}

/** The slots in force, as the import reads them: visits that follow one another are one row again. */
export async function scheduleSheet(db: Db, eventId: string, language: Language, maySee: MayPlan): Promise<Sheet> {
  const locations = await db
    .selectFrom('locations')
    .select('id')
    .where('eventId', '=', eventId)
    .orderBy('name', (name) => name.collate('by_name'))
    .execute();
  const byLocation: ChosenRows[] = [];
  for (const { id: locationId } of locations.filter(({ id }) => maySee(id))) {
    const inForce = db.selectFrom('slots').where((slots) => slots.and({ locationId, withdrawn: false }));
    byLocation.push(await ChosenRows.by(db, inForce.select('id').orderBy('startsAt').orderBy('id')));
  }
  const directory = await readDirectory(db, eventId);
  async function* runs(): AsyncGenerator<Run> {
    for (const chosen of byLocation) {
      const slots = chosen.read((ids) => readSlots(db, eventId, withIds(ids)));
      yield* runsOf(slots, directory);
    }
  }
  return { headings: headingsIn(language, SCHEDULE_COLUMNS), rows: rowsOf(runs(), directory) };
}

/** A run ends with its day, so only one day's are kept at a time. */
async function* runsOf(slots: AsyncIterable<StoredSlot>, directory: Directory): AsyncGenerator<Run> {
  const wallOf = wallReader(directory);
  const runs: Run[] = [];
  const open = new Map<string, Run>();
  let courses = 0;
  for await (const slot of slots) {
    if (runs[0]?.slot.localDate !== slot.localDate) {
      yield* runs.splice(0);
      open.clear();
    }
    if (slot.spans.length > 1) {
      const course = ++courses;
      runs.push(...slot.spans.map((span) => ({ ...span, slot, visit: span.end - span.start, course })));
      continue;
    }
    const { start, end } = slot.spans[0]!;
    const key = [slot.serviceId, slot.capacity, end - start, slot.resourceIds.toSorted()].join();
    const run = open.get(key);
    if (run?.end === start && wallOf(slot, end - 1).date === run.slot.localDate) {
      run.end = end;
    } else {
      open.set(key, { slot, start, end, visit: end - start });
      runs.push(open.get(key)!);
    }
  }
  yield* runs;
}

async function* rowsOf(runs: AsyncIterable<Run>, directory: Directory): AsyncGenerator<Cell[]> {
  const wallOf = wallReader(directory);
  for await (const { slot, start, end, visit, course } of runs) {
    const location = directory.locations.get(slot.locationId);
    const from = wallOf(slot, start);
    yield [
      location.name,
      location.timeZone,
      directory.services.get(slot.serviceId).name,
      namesOf(directory, resourcesAt(slot, start), 'specialist').join(NAME_SEPARATOR),
      namesOf(directory, resourcesAt(slot, start), 'room').join(NAME_SEPARATOR),
      { date: from.date },
      { time: timeLabel(from.minutes) },
      { time: timeLabel(wallOf(slot, end).minutes) },
      Math.round(visit / MINUTE),
      slot.capacity,
      course,
    ];
  }
}
