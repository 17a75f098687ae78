import { bindsPerson, whyBusy } from './admission.ts';
import type { Board } from './board.ts';
import { Refused, type Reschedule, type SlotEdit, type Verdict } from './commands.ts';
import { type Booking, isLive, typedIn } from './model.ts';
import { move } from './move.ts';
import { entryFor, release } from './places.ts';
import { holdDeadline, offerDeadline } from './timing.ts';
import { blankEntry } from './waitlist.ts';

export function reschedule(board: Board, command: Reschedule): Verdict {
  const { added, removed, edits, withdrawals, moves } = command;
  if (added.slotIds.length > 0) board.note('slots.added', null, { count: added.slotIds.length });
  if (removed > 0) board.note('slots.removed', null, { count: removed });
  for (const slotId of added.slotIds) if (board.slots.find(slotId)) board.freed.set(slotId, { wasFull: true });

  for (const { slotId, reason = null, onlyIfEmpty } of withdrawals) {
    const slot = board.slots.find(slotId);
    if (!slot) return new Refused('not_found', { slotId });
    if (slot.withdrawn) continue;
    if (onlyIfEmpty && slot.taken > 0) {
      return new Refused('wrong_state', {
        reason: 'booked_meanwhile',
        detail: 'People have places in some of these slots.',
      });
    }
    board.putSlot({ ...slot, withdrawn: true, withdrawnReason: reason, version: slot.version + 1 });
    board.note('slot.withdrawn', slot, {});
  }
  for (const edit of edits) {
    const refusal = editSlot(board, edit);
    if (refusal) return refusal;
  }
  const shifted = carryBookings(board, edits);

  for (const { bookingId, slotId } of moves) {
    const verdict = board.bookings.find(bookingId)
      ? move(board, { bookingId, slotId, staff: true })
      : new Refused('not_found');
    if (verdict instanceof Refused) return new Refused(verdict.code, { ...verdict.details, bookingId, slotId });
  }

  const homeless = liveBookings(board).filter(({ slotId }) => board.slots.get(slotId).withdrawn);
  // Each goes to the very head, so the one who booked first goes last.
  for (const booking of homeless.sort((one, other) => other.id.localeCompare(one.id))) displace(board, booking);

  for (const id of shifted) {
    const booking = board.bookings.get(id);
    if (!isLive(booking) || !bindsPerson(booking)) continue;
    const others = board.liveBookingsOf(booking.personId).filter((other) => other.id !== id && bindsPerson(other));
    if (!whyBusy(board, booking.personId, booking.times, others)) continue;
    if (!command.displaceClashes) return new Refused('overlap', { reason: 'booked_person', bookingId: id });
    displace(board, booking);
  }

  for (const { slotId } of edits) {
    const { capacity, taken } = board.slots.get(slotId);
    if (capacity < taken) return new Refused('wrong_state', { reason: 'below_booked', slotId, taken });
  }
  return {};
}

function editSlot(board: Board, { slotId, version, capacity, when }: SlotEdit): Refused | undefined {
  const slot = board.slots.find(slotId);
  if (!slot) return new Refused('not_found', { slotId });
  if (slot.withdrawn) return new Refused('slot_withdrawn', { slotId });
  if (version !== undefined && version !== slot.version) return new Refused('stale', { slotId });
  const edited = board.putSlot({
    ...slot,
    capacity: capacity ?? slot.capacity,
    version: slot.version + 1,
    ...(when && { ...when, startsAt: when.times[0]![0], endsAt: when.times.at(-1)![1] }),
  });
  board.note('slot.changed', slot, { capacity: edited.capacity });
  return undefined;
}

/** Brings bookings in line with their edited slots, and returns the ids of those whose times changed. */
function carryBookings(board: Board, edits: readonly SlotEdit[]): string[] {
  const editOf = new Map(edits.map((edit) => [edit.slotId, edit]));
  return liveBookings(board).flatMap((booking) => {
    const edit = editOf.get(booking.slotId);
    if (!edit?.when && !edit?.resourcesChanged) return [];
    const slot = board.slots.get(booking.slotId);
    let { heldUntil } = booking;
    if (heldUntil !== null) {
      heldUntil =
        booking.status === 'held'
          ? holdDeadline(heldUntil, slot, board.now)
          : offerDeadline(heldUntil, board.event, slot);
    }
    board.putBooking({ ...booking, times: slot.times, heldUntil }, 'booking.rescheduled', {
      timesChanged: !!edit.when,
    });
    return edit.when ? [booking.id] : [];
  });
}

/** Takes the place away and puts its person at the head of the waitlist for that service there. */
function displace(board: Board, { id }: Booking): void {
  const booking = board.bookings.get(id);
  const { personId } = booking;
  const slot = board.slots.get(booking.slotId);
  if (booking.status === 'offered') {
    release(board, booking, 'withdrawn', booking.entryId!);
    board.putEntry({ ...board.entries.get(booking.entryId!), status: 'waiting', bookingId: null });
    return;
  }
  if (slot.endsAt <= board.now) return void release(board, booking, 'withdrawn');

  const earlier = entryFor(board, personId, slot.serviceId);
  const entry = board.putEntry({
    ...(earlier ?? { ...blankEntry(board, personId, slot.serviceId), ...typedIn(booking) }),
    locationId: !earlier || earlier.locationId === slot.locationId ? slot.locationId : null,
    fromAt: null,
    toAt: null,
    rank: --board.ranks.first,
    replacesBookingId: null,
    displacedBookingId: booking.id,
    toldAt: null,
  });
  release(board, booking, 'withdrawn', entry.id);
  board.note('waitlist.joined', entry, { displacedBookingId: booking.id });
}

function liveBookings(board: Board): Booking[] {
  return board.bookings.all().filter(isLive);
}
