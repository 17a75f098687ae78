import type { Board } from './board.ts';
import { type Booking, type Entry, isLive, type Slot } from './model.ts';

export function wishes(entry: Entry, slot: Slot): boolean {
  return (
    entry.serviceId === slot.serviceId &&
    (entry.locationId === null || entry.locationId === slot.locationId) &&
    (entry.fromAt === null || slot.startsAt >= entry.fromAt) &&
    (entry.toAt === null || slot.startsAt < entry.toAt)
  );
}

/** The booking that would move. Once it has ended or left the service, the entry is a wish like any other. */
export function bookingToReplace(board: Board, entry: Entry): Booking | undefined {
  const booking = board.bookings.find(entry.replacesBookingId);
  return booking && isLive(booking) && board.slots.get(booking.slotId).serviceId === entry.serviceId
    ? booking
    : undefined;
}

/** Any wished-for time beats one that was not wished for; among wished-for times, the earlier is better. */
export function isBetter(entry: Entry, slot: Slot, current: Slot): boolean {
  return !wishes(entry, current) || slot.startsAt < current.startsAt;
}
