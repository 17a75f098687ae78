import type { BookedChoice } from '../../contract/imports.ts';
import { MAX_CAPACITY } from '../../contract/slots.ts';
import { fold } from '../../platform/search-text.ts';
import { paced } from '../../platform/spreadsheets/pace.ts';
import { addTo } from '../rules/grouping.ts';
import { match } from '../rules/match.ts';
import { type SlotShape, startOf, type StoredSlot } from '../rules/slot.ts';
import { sameSpans } from '../rules/spans.ts';
import { type Wall, wallClocks, wallLabel } from '../rules/wall-clock.ts';
import { type Directory, namesOf } from './directory.ts';
import type { ScheduleFile } from './read-shifts.ts';
import type { WantedSlot } from './wanted-slots.ts';

export interface Comparison {
  added: WantedSlot[];
  /** Each as it will be. */
  changed: (StoredSlot & { row: number })[];
  removed: StoredSlot[];
  /** Booked slots that are not in the file, and stay. */
  kept: StoredSlot[];
  /** The row of each stored slot that the file has as it is. */
  unchanged: Map<string, number>;
  stayWithdrawn: number;
}

/** What the file changes among the stored slots of its locations. Whatever stands in the way goes to its faults. */
export async function compareSchedule(
  file: ScheduleFile,
  directory: Directory,
  slots: { wanted: WantedSlot[]; stored: StoredSlot[] },
  booked: BookedChoice,
  now: number,
): Promise<Comparison> {
  const { faults, headings } = file;
  // With rows left out for their faults, a slot's absence means nothing.
  const whole = faults.count === 0;
  const dates = new Set(file.shifts.map(({ date }) => date));
  const wallOf = wallReader(directory);
  const when = (slot: SlotShape): string => wallLabel(wallOf(slot, startOf(slot)));
  const specialistOf = namesKey(directory, 'specialist');
  const roomOf = namesKey(directory, 'room');
  const result: Comparison = { added: [], changed: [], removed: [], kept: [], unchanged: new Map(), stayWithdrawn: 0 };

  const keyOf = (slot: SlotShape): string =>
    `${slot.locationId} ${slot.serviceId} ${startOf(slot)} ${specialistOf(slot)}`;
  const wanted = new Map<string, WantedSlot[]>();
  const stored = new Map<string, StoredSlot[]>();
  await paced(slots.wanted, (slot) => addTo(wanted, keyOf(slot), slot));
  await paced(slots.stored, (slot) => addTo(stored, keyOf(slot), slot));

  await paced(wanted, ([key, group]) => {
    const { pairs, added, missing } = match(group, stored.get(key) ?? [], roomOf);
    stored.set(key, missing);
    for (const [slot, old] of pairs) update(slot, old);
    const firstInRoom = new Map(group.toReversed().map((slot) => [roomOf(slot), slot]));
    for (const slot of added) {
      const first = firstInRoom.get(roomOf(slot))!;
      if (first === slot) add(slot);
      else faults.add(slot.row, headings.from!, 'repeated_slot', { when: when(slot), otherRow: first.row });
    }
  });
  if (whole) await paced(stored.values(), (group) => group.forEach(drop));
  return result;

  function add(slot: WantedSlot): void {
    if (slot.capacity > 0) result.added.push(slot);
    else faults.add(slot.row, headings.capacity!, 'number', { value: 0, least: 1, limit: MAX_CAPACITY });
  }

  /** A column that the file does not have says nothing, so the slot keeps its value. */
  function update(slot: WantedSlot, old: StoredSlot): void {
    const { row, spans } = slot;
    const capacity = headings.capacity ? slot.capacity : old.capacity;
    const sameRoom = !headings.room || roomOf(slot) === roomOf(old);
    if (old.withdrawn) result.stayWithdrawn++;
    if (old.withdrawn || (sameRoom && capacity === old.capacity && sameSpans(spans, old.spans)))
      return void result.unchanged.set(old.id, row);
    if (capacity < old.taken)
      faults.add(row, headings.capacity!, 'below_booked', { when: when(old), taken: old.taken, value: capacity });
    result.changed.push({ ...old, row, spans, capacity, resourceIds: (sameRoom ? old : slot).resourceIds });
  }

  function drop(old: StoredSlot): void {
    if (!old.imported || old.withdrawn || !dates.has(old.localDate)) return;
    // One choice covers the whole file, and must not undo visits that have taken place.
    const choice = startOf(old) <= now ? 'keep' : booked;
    if (old.taken === 0 || choice === 'withdraw') return void result.removed.push(old);
    result.kept.push(old);
    if (choice === 'keep') return;
    const value = `${directory.services.get(old.serviceId).name} (${directory.locations.get(old.locationId).name})`;
    faults.add(0, '', 'booked', { value, when: when(old), taken: old.taken });
  }
}

/** Reads an instant on the wall clock of the slot's location. */
export function wallReader({ locations }: Directory): (slot: { locationId: string }, instant: number) => Wall {
  const clockOf = wallClocks();
  return ({ locationId }, instant) => clockOf(locations.get(locationId).timeZone).read(instant);
}

/** Resources are compared by name, which is all that a file knows of them. */
function namesKey(directory: Directory, kind: 'specialist' | 'room'): (slot: SlotShape) => string {
  const keys = new Map<string, string>();
  return ({ resourceIds }) => {
    const ids = resourceIds.join();
    if (!keys.has(ids)) keys.set(ids, namesOf(directory, resourceIds, kind).map(fold).sort().join(';'));
    return keys.get(ids)!;
  };
}
