import { sql } from 'kysely';
import type { Db } from '../../platform/database/database.ts';
import { newId } from '../../platform/ids.ts';
import { Refusal } from '../../platform/refusal.ts';
import { fromJson, SLOT } from '../engine/columns.ts';
import type { SlotEdit } from '../rules/commands.ts';
import { readTimes, writeTimes } from '../times.ts';
import type { SlotSpec, SlotUpdate } from './changes.ts';
import type { SlotChecker } from './check-slots.ts';
import { detach, occupy, type ResourceTime } from './resource-times.ts';

// What is written here is uncommitted, so nobody sees it, and it locks nothing that a booking needs.

/** Small enough that other requests are answered between two of them. */
const CHUNK = 2000;

const { taken, extraFor, withdrawn, withdrawnReason, version, ...GIVEN } = SLOT;

export async function stageNewSlots(
  tx: Db,
  eventId: string,
  checker: SlotChecker,
  specs: readonly SlotSpec[],
  onProgress?: (share: number) => void,
): Promise<string[]> {
  const ids: string[] = [];
  for (let offset = 0; offset < specs.length; offset += CHUNK) {
    const busy: ResourceTime[] = [];
    const rows = specs.slice(offset, offset + CHUNK).map((spec, index) => {
      const { locationId, serviceId, capacity, imported = false } = spec;
      const field = `slots.${offset + index}.`;
      checker.checkPlace(field, locationId, serviceId);
      const { times, localDate } = checker.checkDates(field, locationId, spec.dates);
      const id = newId();
      const written = writeTimes(times);
      for (const resourceId of checker.checkResources(field, locationId, spec.resourceIds ?? [])) {
        busy.push({ slotId: id, resourceId, busy: written });
      }
      ids.push(id);
      const [startsAt, endsAt] = [times[0]![0], times.at(-1)![1]];
      return { id, locationId, serviceId, times: written, startsAt, endsAt, localDate, capacity, imported };
    });
    await sql`
      WITH given_slots AS (SELECT ${JSON.stringify(rows)}::json AS rows)
      INSERT INTO slots (id, location_id, service_id, times, starts_at, ends_at, local_date, capacity, imported, event_id)
      SELECT *, ${eventId}::uuid
      FROM ${sql.raw(fromJson({ ...GIVEN, imported: 'boolean' }, '(SELECT rows FROM given_slots)'))} AS added`.execute(
      tx,
    );
    await occupy(tx, busy);
    onProgress?.(ids.length / specs.length);
  }
  return ids;
}

/** Moves the resources' times now, and returns what is left for the turn to do. Only real differences count. */
export async function stageUpdates(
  tx: Db,
  eventId: string,
  checker: SlotChecker,
  updates: readonly SlotUpdate[],
): Promise<SlotEdit[]> {
  const edits: SlotEdit[] = [];
  for (let offset = 0; offset < updates.length; offset += CHUNK)
    edits.push(...(await stageSomeUpdates(tx, eventId, checker, updates.slice(offset, offset + CHUNK))));
  return edits;
}

async function stageSomeUpdates(
  tx: Db,
  eventId: string,
  checker: SlotChecker,
  updates: readonly SlotUpdate[],
): Promise<SlotEdit[]> {
  const rows = await tx
    .selectFrom('slots')
    .select(['id', 'locationId', 'times', 'withdrawn'])
    .select(sql<string[]>`ARRAY(SELECT resource_id FROM slot_resources WHERE slot_id = slots.id)`.as('resourceIds'))
    .where('eventId', '=', eventId)
    .where(sql<boolean>`id = ANY (${updates.map((update) => update.slotId)})`)
    .execute();
  const slots = new Map(rows.map((row) => [row.id, row]));
  const busy = new Map<string, ResourceTime[]>();
  const edits = updates.map(({ slotId, version, capacity, dates, resourceIds }): SlotEdit => {
    const slot = slots.get(slotId);
    if (!slot) throw new Refusal('not_found', { slotId });
    if (slot.withdrawn) throw new Refusal('slot_withdrawn', { slotId });
    const was = writeTimes(readTimes(slot.times).map(({ start, end }) => [start.getTime(), end.getTime()]));
    const given = dates && checker.checkDates('', slot.locationId, dates);
    const when = given && writeTimes(given.times) !== was ? given : undefined;
    const added = resourceIds?.filter((id) => !slot.resourceIds.includes(id)) ?? [];
    const resources = new Set(resourceIds ?? slot.resourceIds);
    const resourcesChanged =
      checker.checkResources('', slot.locationId, added).length > 0 || resources.size < slot.resourceIds.length;
    if (!when && !resourcesChanged) return { slotId, version, capacity };
    const times = when ? writeTimes(when.times) : was;
    busy.set(
      slotId,
      [...resources].map((resourceId) => ({ slotId, resourceId, busy: times })),
    );
    const formerDates = readTimes(slot.times).map(({ start, end }) => ({
      start: start.toISOString(),
      end: end.toISOString(),
    }));
    return {
      slotId,
      version,
      capacity,
      when,
      resourcesChanged,
      was: { dates: formerDates, resourceIds: slot.resourceIds },
    };
  });
  await detach(tx, [...busy.keys()]);
  await occupy(tx, [...busy.values()].flat());
  return edits;
}
