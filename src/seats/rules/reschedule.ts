import { bindsPerson, whyBusy } from './admission.ts';
import type { WorkingState } from './working-state.ts';
import { Refused, type Reschedule, type SlotEdit, type Verdict } from './commands.ts';
import { type Booking, isLive, typedIn } from './model.ts';
import { move } from './move.ts';
import { entryFor, release } from './places.ts';
import { holdDeadline, offerDeadline } from './timing.ts';
import { blankEntry } from './waitlist.ts';

export function reschedule(state: WorkingState, command: Reschedule): Verdict {
  const { added, removed, edits, withdrawals, moves } = command;
  if (added.slotIds.length > 0) state.note('slots.added', null, { count: added.slotIds.length });
  if (removed > 0) state.note('slots.removed', null, { count: removed });
  for (const slotId of added.slotIds) if (state.slots.find(slotId)) state.freed.set(slotId, { wasFull: true });

  for (const { slotId, reason = null, onlyIfEmpty } of withdrawals) {
    const slot = state.slots.find(slotId);
    if (!slot) return new Refused('not_found', { slotId });
    if (slot.withdrawn) continue;
    if (onlyIfEmpty && slot.taken > 0) {
      return new Refused('wrong_state', {
        reason: 'booked_meanwhile',
        detail: 'People have places in some of these slots.',
      });
    }
    state.putSlot({ ...slot, withdrawn: true, withdrawnReason: reason, version: slot.version + 1 });
    state.note('slot.withdrawn', slot, {});
  }
  for (const edit of edits) {
    const refusal = editSlot(state, edit);
    if (refusal) return refusal;
  }
  const shifted = carryBookings(state, edits);

  for (const { bookingId, slotId } of moves) {
    const verdict = state.bookings.find(bookingId)
      ? move(state, { bookingId, slotId, staff: true })
      : new Refused('not_found');
    if (verdict instanceof Refused) return new Refused(verdict.code, { ...verdict.details, bookingId, slotId });
  }

  const homeless = liveBookings(state).filter(({ slotId }) => state.slots.get(slotId).withdrawn);
  // Each goes to the very head, so the one who booked first goes last.
  for (const booking of homeless.sort((one, other) => other.id.localeCompare(one.id))) displace(state, booking);

  for (const id of shifted) {
    const booking = state.bookings.get(id);
    if (!isLive(booking) || !bindsPerson(booking)) continue;
    const others = state.liveBookingsOf(booking.personId).filter((other) => other.id !== id && bindsPerson(other));
    if (!whyBusy(state, booking.personId, booking.times, others)) continue;
    if (!command.displaceClashes) return new Refused('overlap', { reason: 'booked_person', bookingId: id });
    displace(state, booking);
  }

  for (const { slotId } of edits) {
    const { capacity, taken } = state.slots.get(slotId);
    if (capacity < taken) return new Refused('wrong_state', { reason: 'below_booked', slotId, taken });
  }
  return {};
}

function editSlot(state: WorkingState, { slotId, version, capacity, when }: SlotEdit): Refused | undefined {
  const slot = state.slots.find(slotId);
  if (!slot) return new Refused('not_found', { slotId });
  if (slot.withdrawn) return new Refused('slot_withdrawn', { slotId });
  if (version !== undefined && version !== slot.version) return new Refused('stale', { slotId });
  const edited = state.putSlot({
    ...slot,
    // A new capacity is the organiser's last word, so nothing is taken off it later.
    ...(capacity !== undefined && capacity !== slot.capacity && { capacity, extraFor: [] }),
    version: slot.version + 1,
    ...(when && { ...when, startsAt: when.times[0]![0], endsAt: when.times.at(-1)![1] }),
  });
  state.note('slot.changed', slot, { capacity: edited.capacity });
  return undefined;
}

/** Brings bookings in line with their edited slots, and returns the ids of those whose times changed. */
function carryBookings(state: WorkingState, edits: readonly SlotEdit[]): string[] {
  const editOf = new Map(edits.map((edit) => [edit.slotId, edit]));
  return liveBookings(state).flatMap((booking) => {
    const edit = editOf.get(booking.slotId);
    if (!edit?.when && !edit?.resourcesChanged) return [];
    const slot = state.slots.get(booking.slotId);
    let { heldUntil } = booking;
    if (heldUntil !== null) {
      heldUntil =
        booking.status === 'held'
          ? holdDeadline(heldUntil, slot, state.now)
          : offerDeadline(heldUntil, state.event, slot);
    }
    state.putBooking({ ...booking, times: slot.times, heldUntil }, 'booking.rescheduled', {
      timesChanged: !!edit.when,
    });
    return edit.when ? [booking.id] : [];
  });
}

/** Takes the place away and puts its person at the head of the waitlist for that service there. */
function displace(state: WorkingState, { id }: Booking): void {
  const booking = state.bookings.get(id);
  const { personId } = booking;
  const slot = state.slots.get(booking.slotId);
  if (booking.status === 'offered') {
    release(state, booking, 'withdrawn', booking.entryId!);
    state.putEntry({ ...state.entries.get(booking.entryId!), status: 'waiting', bookingId: null });
    return;
  }
  if (slot.endsAt <= state.now) return void release(state, booking, 'withdrawn');

  const earlier = entryFor(state, personId, slot.serviceId);
  const entry = state.putEntry({
    ...(earlier ?? { ...blankEntry(state, personId, slot.serviceId), ...typedIn(booking) }),
    locationId: !earlier || earlier.locationId === slot.locationId ? slot.locationId : null,
    fromAt: null,
    toAt: null,
    rank: --state.ranks.first,
    replacesBookingId: null,
    displacedBookingId: booking.id,
    toldAt: null,
  });
  release(state, booking, 'withdrawn', entry.id);
  state.note('waitlist.joined', entry, { displacedBookingId: booking.id });
}

function liveBookings(state: WorkingState): Booking[] {
  return state.bookings.all().filter(isLive);
}
