import { sql } from 'kysely';
import { sameResources } from '../../contract/rules/meetings.ts';
import type { Db } from '../../platform/database/database.ts';
import { newId } from '../../platform/ids.ts';
import { Refusal } from '../../platform/refusal.ts';
import { fromJson, SLOT } from '../engine/columns.ts';
import { regularResourceIds, substitutionsOf } from '../reads/slot-sql.ts';
import type { SlotEdit } from '../rules/commands.ts';
import { carriedOver, restaffed, staffed } from '../rules/substitutions.ts';
import { readTimes, writeTimes } from '../times.ts';
import type { SlotSpec, SlotUpdate } from './changes.ts';
import type { SlotChecker } from './check-slots.ts';
import { detach, occupy, type ResourceTime, resourceTimesOf } from './resource-times.ts';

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
      const { locationId, serviceId, capacity, imported = false, afterMidnight = false } = spec;
      const field = `slots.${offset + index}.`;
      checker.checkPlace(field, locationId, serviceId);
      const { times, localDate } = checker.checkDates(field, locationId, spec.dates);
      const id = newId();
      const written = writeTimes(times);
      const resourceIds = checker.checkResources(field, locationId, spec.resourceIds ?? []);
      const own = checker.checkSubstitutions(field, { locationId, times, resourceIds }, spec.substitutions);
      busy.push(...resourceTimesOf(id, staffed(times, resourceIds, own), written));
      ids.push(id);
      const [startsAt, endsAt] = [times[0]![0], times.at(-1)![1]];
      return {
        id,
        locationId,
        serviceId,
        times: written,
        startsAt,
        endsAt,
        localDate,
        capacity,
        imported,
        afterMidnight,
      };
    });
    await sql`
      WITH given_slots AS (SELECT ${JSON.stringify(rows)}::json AS rows)
      INSERT INTO slots (id, location_id, service_id, times, starts_at, ends_at, local_date, capacity, imported,
        after_midnight, event_id)
      SELECT *, ${eventId}::uuid
      FROM ${sql.raw(fromJson({ ...GIVEN, imported: 'boolean', afterMidnight: 'boolean' }, '(SELECT rows FROM given_slots)'))} AS added`.execute(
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
    .select([regularResourceIds().as('resourceIds'), substitutionsOf().as('substitutions')])
    .where('eventId', '=', eventId)
    .where(sql<boolean>`id = ANY (${updates.map((update) => update.slotId)})`)
    .execute();
  const slots = new Map(rows.map((row) => [row.id, row]));
  const busy = new Map<string, ResourceTime[]>();
  const kinds = await kindsOf(tx, rows.some((row) => row.substitutions) ? [...rows, ...updates] : []);
  const edits = updates.map(({ slotId, version, capacity, dates, ...given }): SlotEdit => {
    const slot = slots.get(slotId);
    if (!slot) throw new Refusal('not_found', { slotId });
    if (slot.withdrawn) throw new Refusal('slot_withdrawn', { slotId });
    const { locationId } = slot;
    const periods = readTimes(slot.times);
    const was = { ...slot, times: periods.map(({ start, end }) => [+start, +end] as const) };
    const wanted = dates && checker.checkDates('', locationId, dates);
    const when = wanted && String(wanted.times) !== String(was.times) ? wanted : undefined;
    const times = when?.times ?? was.times;
    const resourceIds = [...new Set(given.resourceIds ?? slot.resourceIds)];
    const added = resourceIds.filter((id) => !slot.resourceIds.includes(id));
    checker.checkResources('', locationId, added);
    const next = staffed(times, resourceIds, [
      ...carriedOver(was, times, resourceIds, (id) => kinds.get(id)!),
      ...checker.checkSubstitutions('', { locationId, times, resourceIds }, given.substitutions),
    ]);
    const resourcesChanged = !sameResources(next.resourceIds, slot.resourceIds);
    const substituted = when || resourcesChanged ? undefined : restaffed(was, next);
    if (substituted?.length === 0) return { slotId, version, capacity };
    busy.set(slotId, resourceTimesOf(slotId, next));
    const former = {
      dates: periods.map(({ start, end }) => ({ start: start.toISOString(), end: end.toISOString() })),
      resourceIds: slot.resourceIds,
      substitutions: slot.substitutions ?? undefined,
    };
    return { slotId, version, capacity, when, resourcesChanged, substituted, was: former };
  });
  await detach(tx, [...busy.keys()]);
  await occupy(tx, [...busy.values()].flat());
  return edits;
}

async function kindsOf(tx: Db, slots: readonly { resourceIds?: string[] }[]): Promise<Map<string, string>> {
  const ids = [...new Set(slots.flatMap(({ resourceIds = [] }) => resourceIds))];
  if (ids.length === 0) return new Map();
  const rows = await tx.selectFrom('resources').select(['id', 'kind']).where('id', 'in', ids).execute();
  return new Map(rows.map(({ id, kind }) => [id, kind]));
}
