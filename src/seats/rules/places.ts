import type { CancelReason } from '../../contract/bookings.ts';
import type { SeatJournal } from '../../contract/seat-journal.ts';
import { unpaid } from './bill.ts';
import type { Board } from './board.ts';
import { type Booking, type Entry, type Slot, type Typed, typedIn } from './model.ts';
import { holdDeadline } from './timing.ts';
import { wishes } from './wish.ts';

// The steps that commands are made of. They check nothing.

export function priceOf(board: Board, slot: Slot): Pick<Booking, 'priceMinor' | 'currency'> {
  const { priceMinor, currency } = board.services.get(slot.serviceId);
  return priceMinor ? { priceMinor, currency } : { priceMinor: 0, currency: null };
}

/** A booking that is not on the board yet: confirmed, or held when there is a price. */
export function draftBooking(board: Board, personId: string, slot: Slot, typed: Typed): Booking {
  const price = priceOf(board, slot);
  return {
    id: board.newId(),
    slotId: slot.id,
    personId,
    times: slot.times,
    ...statusOnTaking(board, slot, price.priceMinor),
    replacesBookingId: null,
    entryId: null,
    ...price,
    discountMinor: 0,
    discountReason: null,
    paidMinor: 0,
    strayMinor: 0,
    attendance: null,
    cancelReason: null,
    revision: 0,
    ...typedIn(typed),
  };
}

export function statusOnTaking(
  board: Board,
  slot: Slot,
  dueMinor: number,
): Pick<Booking, 'status' | 'heldUntil' | 'wasHeld'> {
  if (dueMinor <= 0) return { status: 'confirmed', heldUntil: null, wasHeld: false };
  return { status: 'held', heldUntil: holdDeadline(board.now + board.event.holdFor, slot, board.now), wasHeld: true };
}

/** The payment and the deadline go along. The price changes only with the service. */
export function relocate(
  board: Board,
  booking: Booking,
  slot: Slot,
  why: Pick<SeatJournal['booking.moved'], 'entryId' | 'displaced'> = {},
): Booking {
  const moved = { ...booking, slotId: slot.id, times: slot.times, attendance: null };
  if (slot.serviceId !== board.slots.get(booking.slotId).serviceId) {
    const { priceMinor, currency } = priceOf(board, slot);
    moved.priceMinor = priceMinor;
    moved.currency = currency ?? booking.currency;
    moved.discountMinor = Math.min(booking.discountMinor, priceMinor);
  }
  if (moved.heldUntil !== null) moved.heldUntil = holdDeadline(moved.heldUntil, slot, board.now);
  const facts = { fromSlotId: booking.slotId, was: booking.status, ...why };
  return confirmIfPaid(board, board.putBooking(moved, 'booking.moved', facts));
}

export function confirmIfPaid(board: Board, booking: Booking): Booking {
  return booking.status === 'held' && unpaid(booking) <= 0 ? confirm(board, booking) : booking;
}

export function confirm(board: Board, booking: Booking): Booking {
  const { times } = board.slots.get(booking.slotId);
  const confirmed: Booking = { ...booking, status: 'confirmed', heldUntil: null, times };
  return board.putBooking(confirmed, 'booking.confirmed', { was: booking.status });
}

export function release(board: Board, booking: Booking, reason: CancelReason, entryId?: string): Booking {
  const cancelled: Booking = { ...booking, status: 'cancelled', cancelReason: reason };
  return board.putBooking(cancelled, 'booking.cancelled', { was: booking.status, reason, entryId });
}

export function entryFor(board: Board, personId: string, serviceId: string): Entry | undefined {
  return board.openEntriesOf(personId).find((entry) => entry.serviceId === serviceId);
}

export function offerOf(board: Board, entry: Entry | undefined): Booking | undefined {
  return entry?.status === 'offered' ? board.bookings.find(entry.bookingId) : undefined;
}

/** The person has their place, so the entry ends, and so does any other place that was being kept for it. */
export function fulfil(board: Board, entry: Entry, booking: Booking): void {
  const offer = offerOf(board, entry);
  if (offer?.status === 'offered') release(board, offer, 'replaced');
  board.putEntry({ ...entry, status: 'served', bookingId: booking.id });
  board.note('waitlist.served', entry, { bookingId: booking.id });
}

/** Taking a place of a service by any other way ends the wish for it. */
export function fulfilWishFor(board: Board, booking: Booking): void {
  const entry = entryFor(board, booking.personId, board.slots.get(booking.slotId).serviceId);
  if (entry) fulfil(board, entry, booking);
}

/** Giving up a place that fits one's own wish ends the wish, or the waitlist would hand the place straight back. */
export function endWishFor(board: Board, { personId, slotId }: Booking, status: 'left' | 'lapsed'): void {
  const slot = board.slots.get(slotId);
  const entry = entryFor(board, personId, slot.serviceId);
  if (entry?.status === 'waiting' && wishes(entry, slot)) endEntry(board, entry, status);
}

export function endEntry(board: Board, entry: Entry, status: 'left' | 'lapsed'): void {
  board.putEntry({ ...entry, status });
  board.note(`waitlist.${status}`, entry, {});
}
