import { resourcesOfTeam } from '../../catalogue/resources.ts';
import type { BulkEdit, BulkRemoval } from '../../contract/planning.ts';
import type { Act } from '../../platform/journal.ts';
import { invalid } from '../../platform/refusal.ts';
import type { Seats, SlotUpdate } from '../../seats/index.ts';
import { pickedSlots, type Planner } from '../planner.ts';
import { refusePast, shifted, spanOf } from '../rules/meetings.ts';
import type { StoredSlot } from '../rules/slot.ts';
import { type Span, toPeriods } from '../rules/spans.ts';
import { takeAway } from '../take-away.ts';

/** Changes all the slots or none. People keep their places, and are told of a new time, specialist or room. */
export async function editSlots(seats: Seats, planner: Planner, act: Act, edit: BulkEdit): Promise<{ slots: number }> {
  const { capacity, specialistIds, roomIds } = edit;
  if (edit.meetings && (edit.slots.length > 1 || edit.shiftMinutes))
    throw invalid('meetings', 'Is for one slot, and not together with shiftMinutes');
  await seats.changeSchedule(planner.eventId, act.actorId, async (tx) => {
    const slots = await pickedSlots(tx, planner, edit.slots);
    const rooms = await resourcesOfTeam(tx, planner.teamId).where('kind', '=', 'room').execute();
    const isRoom = new Set(rooms.map(({ id }) => id));
    const update = slots.map((slot): SlotUpdate => {
      const spans = newTimes(planner, slot, edit);
      if (spans && slot.taken > 0) refusePast(slot.spans, spans, act.now.getTime());
      const kept = slot.resourceIds.filter((id) => !(isRoom.has(id) ? roomIds : specialistIds));
      const resourceIds = [...kept, ...(specialistIds ?? []), ...(roomIds ?? [])];
      return { slotId: slot.id, version: slot.version, capacity, resourceIds, dates: spans && toPeriods(spans) };
    });
    return { update };
  });
  return { slots: edit.slots.length };
}

function newTimes(planner: Planner, slot: StoredSlot, { meetings, shiftMinutes }: BulkEdit): Span[] | undefined {
  const clock = planner.clockAt(slot);
  if (shiftMinutes) return slot.spans.map((span) => shifted(span, shiftMinutes, clock, 'shiftMinutes'));
  return meetings?.map((meeting, at) => spanOf(meeting, clock, `meetings.${at}.from`));
}

export async function removeSlots(
  seats: Seats,
  planner: Planner,
  act: Act,
  removal: BulkRemoval,
): Promise<{ slots: number }> {
  await seats.changeSchedule(planner.eventId, act.actorId, async (tx) =>
    takeAway(tx, await pickedSlots(tx, planner, removal.slots), removal),
  );
  return { slots: removal.slots.length };
}
