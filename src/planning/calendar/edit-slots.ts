import { resourcesOfTeam } from '../../catalogue/resources.ts';
import type { Aftermath, BulkEdit, BulkRemoval, BulkRestoration } from '../../contract/planning.ts';
import { invalid } from '../../platform/refusal.ts';
import type { SlotUpdate } from '../../seats/index.ts';
import { type Attempt, carryOut } from '../aftermath.ts';
import { callOff } from '../call-off.ts';
import { pickedSlots, type Planner } from '../planner.ts';
import type { Placed } from '../rules/absence.ts';
import { refusePast, shifted, spanOf } from '../rules/meetings.ts';
import { endOf, startOf, type StoredSlot } from '../rules/slot.ts';
import { type Span, toPeriods } from '../rules/spans.ts';
import { takeAway } from '../take-away.ts';

/** Changes all the slots or none. People keep their places, and are told of a new time, specialist or room. */
export function editSlots(attempt: Attempt, edit: BulkEdit): Promise<Aftermath> {
  const { planner } = attempt;
  const now = attempt.act.now.getTime();
  const { capacity, specialistIds, roomIds, askFirst } = edit;
  if (edit.meetings && (edit.slots.length > 1 || edit.shiftMinutes))
    throw invalid('meetings', 'Is for one slot, and not together with shiftMinutes');
  return carryOut(attempt, edit, async (tx) => {
    const slots = await pickedSlots(tx, planner, edit.slots);
    const rooms = await resourcesOfTeam(tx, planner.teamId).where('kind', '=', 'room').execute();
    const isRoom = new Set(rooms.map(({ id }) => id));
    const placed: Placed[] = [];
    const update = slots.map((slot): SlotUpdate => {
      const spans = newTimes(planner, slot, edit, now);
      if (spans && slot.taken > 0) refusePast(slot.spans, spans, now);
      const kept = slot.resourceIds.filter((id) => !(isRoom.has(id) ? roomIds : specialistIds));
      const resourceIds = [...kept, ...(specialistIds ?? []), ...(roomIds ?? [])];
      placed.push(...newIn(slot, spans ?? slot.spans, resourceIds, now));
      return { slotId: slot.id, version: slot.version, capacity, resourceIds, dates: spans && toPeriods(spans) };
    });
    return { update, askFirst, placed };
  });
}

function newTimes(planner: Planner, slot: StoredSlot, edit: BulkEdit, now: number): Span[] | undefined {
  const { meetings, shiftMinutes } = edit;
  const clock = planner.clockAt(slot);
  if (!shiftMinutes) return meetings?.map((meeting, at) => spanOf(meeting, clock, `meetings.${at}.from`));
  const wasHeld = ({ end }: Span): boolean => slot.taken > 0 && end <= now && now < endOf(slot);
  return slot.spans.map((span) => (wasHeld(span) ? span : shifted(span, shiftMinutes, clock, 'shiftMinutes')));
}

/** The meetings at a new time, and the other coming ones with just the resources that are new to them. */
function newIn(slot: StoredSlot, spans: Span[], resourceIds: string[], now: number): Placed[] {
  const { locationId } = slot;
  const starts = new Set(slot.spans.map(({ start }) => start));
  return [
    { locationId, resourceIds, spans: spans.filter(({ start }) => !starts.has(start)) },
    {
      locationId,
      resourceIds: resourceIds.filter((id) => !slot.resourceIds.includes(id)),
      spans: spans.filter(({ start }) => starts.has(start) && start >= now),
    },
  ];
}

/** Of a booked slot that has begun, only what is still to come is called off. */
export function removeSlots(attempt: Attempt, removal: BulkRemoval): Promise<Aftermath> {
  const { planner, act } = attempt;
  const now = act.now.getTime();
  return carryOut(attempt, removal, async (tx) => {
    const slots = await pickedSlots(tx, planner, removal.slots);
    const hasBegun = (slot: StoredSlot): boolean => !!removal.withdrawBooked && slot.taken > 0 && startOf(slot) <= now;
    const begun = slots.filter(hasBegun).map((slot) => ({ ...slot, hit: slot.spans.filter(({ end }) => end > now) }));
    const unfinished = begun.filter(({ hit }) => hit.length > 0);
    const { update, withdraw } = await callOff(tx, unfinished, removal.reason, act.now);
    const whole = await takeAway(
      tx,
      slots.filter((slot) => !hasBegun(slot)),
      removal,
    );
    return { ...whole, withdraw: [...whole.withdraw, ...withdraw], update, kept: begun.length - unfinished.length };
  });
}

export function restoreSlots(attempt: Attempt, restoration: BulkRestoration): Promise<Aftermath> {
  return carryOut(attempt, restoration, async (tx) => {
    const slots = await pickedSlots(tx, attempt.planner, restoration.slots);
    return { restore: slots.map(({ id }) => id), placed: slots.filter(({ withdrawn }) => withdrawn) };
  });
}
