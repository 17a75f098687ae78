import type { CancelReason } from '../../contract/bookings.ts';
import type { SeatJournal } from '../../contract/seat-journal.ts';
import { unpaid } from './bill.ts';
import type { WorkingState } from './working-state.ts';
import { type Booking, type WaitlistEntry, type Slot, type Typed, typedIn } from './model.ts';
import { holdDeadline } from './timing.ts';
import { wishes } from './wish.ts';

// The steps that commands are made of. They check nothing.

export function priceOf(state: WorkingState, slot: Slot): Pick<Booking, 'priceMinor' | 'currency'> {
  const { priceMinor, currency } = state.services.get(slot.serviceId);
  return priceMinor ? { priceMinor, currency } : { priceMinor: 0, currency: null };
}

/** A booking that is not in the working state yet: confirmed, or held when there is a price. */
export function draftBooking(state: WorkingState, personId: string, slot: Slot, typed: Typed): Booking {
  const price = priceOf(state, slot);
  return {
    id: state.newId(),
    slotId: slot.id,
    personId,
    times: slot.times,
    ...statusOnTaking(state, slot, price.priceMinor),
    replacesBookingId: null,
    entryId: null,
    ...price,
    discountMinor: 0,
    discountReason: null,
    paidMinor: 0,
    strayMinor: 0,
    paidInTest: false,
    attendance: null,
    cancelReason: null,
    revision: 0,
    ...typedIn(typed),
  };
}

export function statusOnTaking(
  state: WorkingState,
  slot: Slot,
  dueMinor: number,
): Pick<Booking, 'status' | 'heldUntil' | 'wasHeld'> {
  if (dueMinor <= 0) return { status: 'confirmed', heldUntil: null, wasHeld: false };
  return { status: 'held', heldUntil: holdDeadline(state.now + state.event.holdFor, slot, state.now), wasHeld: true };
}

/** The payment and the deadline go along. The price changes only with the service. */
export function relocate(
  state: WorkingState,
  booking: Booking,
  slot: Slot,
  why: Pick<SeatJournal['booking.moved'], 'entryId' | 'displaced'> = {},
): Booking {
  const from = state.slots.get(booking.slotId);
  const moved = { ...booking, slotId: slot.id, times: slot.times, attendance: markAfterMove(booking, from, slot) };
  if (slot.serviceId !== from.serviceId) {
    const { priceMinor, currency } = priceOf(state, slot);
    moved.priceMinor = priceMinor;
    moved.currency = currency ?? booking.currency;
    moved.discountMinor = Math.min(booking.discountMinor, priceMinor);
  }
  if (moved.heldUntil !== null) moved.heldUntil = holdDeadline(moved.heldUntil, slot, state.now);
  const facts = { fromSlotId: booking.slotId, was: booking.status, ...why };
  return confirmIfPaid(state, state.putBooking(moved, 'booking.moved', facts));
}

/** Someone who has arrived is still there for another time that day. No other mark says anything about the new time. */
export function markAfterMove({ attendance }: Booking, from: Slot, to: Slot): Booking['attendance'] {
  const sameVisit = from.localDate === to.localDate && from.locationId === to.locationId;
  return sameVisit && attendance === 'arrived' ? attendance : null;
}

export function confirmIfPaid(state: WorkingState, booking: Booking): Booking {
  return booking.status === 'held' && unpaid(booking) <= 0 ? confirm(state, booking) : booking;
}

export function confirm(state: WorkingState, booking: Booking): Booking {
  const { times } = state.slots.get(booking.slotId);
  const confirmed: Booking = { ...booking, status: 'confirmed', heldUntil: null, times };
  return state.putBooking(confirmed, 'booking.confirmed', { was: booking.status });
}

export function release(state: WorkingState, booking: Booking, reason: CancelReason, entryId?: string): Booking {
  const cancelled: Booking = { ...booking, status: 'cancelled', cancelReason: reason };
  return state.putBooking(cancelled, 'booking.cancelled', { was: booking.status, reason, entryId });
}

export function entryFor(state: WorkingState, personId: string, serviceId: string): WaitlistEntry | undefined {
  return state.openEntriesOf(personId).find((entry) => entry.serviceId === serviceId);
}

export function offerOf(state: WorkingState, entry: WaitlistEntry | undefined): Booking | undefined {
  return entry?.status === 'offered' ? state.bookings.find(entry.bookingId) : undefined;
}

/** The person has their place, so the entry ends, and so does any other place that was being kept for it. */
export function fulfil(state: WorkingState, entry: WaitlistEntry, booking: Booking): void {
  const offer = offerOf(state, entry);
  if (offer?.status === 'offered') release(state, offer, 'replaced');
  state.putEntry({ ...entry, status: 'served', bookingId: booking.id });
  state.note('waitlist.served', entry, { bookingId: booking.id });
}

/** Taking a place of a service by any other way ends the wish for it. */
export function fulfilWishFor(state: WorkingState, booking: Booking): void {
  const entry = entryFor(state, booking.personId, state.slots.get(booking.slotId).serviceId);
  if (entry) fulfil(state, entry, booking);
}

/** Giving up a place that fits one's own wish ends the wish, or the waitlist would hand the place straight back. */
export function endWishFor(state: WorkingState, { personId, slotId }: Booking, status: 'left' | 'lapsed'): void {
  const slot = state.slots.get(slotId);
  const entry = entryFor(state, personId, slot.serviceId);
  if (entry?.status === 'waiting' && wishes(entry, slot)) endEntry(state, entry, status);
}

export function endEntry(state: WorkingState, entry: WaitlistEntry, status: 'left' | 'lapsed'): void {
  state.putEntry({ ...entry, status });
  state.note(`waitlist.${status}`, entry, {});
}
