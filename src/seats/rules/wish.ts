import type { WorkingState } from './working-state.ts';
import { type Booking, type WaitlistEntry, isLive, type Slot } from './model.ts';

export function wishes(entry: WaitlistEntry, slot: Slot): boolean {
  return (
    entry.serviceId === slot.serviceId &&
    (entry.locationId === null || entry.locationId === slot.locationId) &&
    (entry.fromAt === null || slot.startsAt >= entry.fromAt) &&
    (entry.toAt === null || slot.startsAt < entry.toAt)
  );
}

/** The booking that would move. Once it has ended or left the service, the entry is a wish like any other. */
export function bookingToReplace(state: WorkingState, entry: WaitlistEntry): Booking | undefined {
  const booking = state.bookings.find(entry.replacesBookingId);
  return booking && isLive(booking) && state.slots.get(booking.slotId).serviceId === entry.serviceId
    ? booking
    : undefined;
}

/** Any wished-for time beats one that was not wished for; among wished-for times, the earlier is better. */
export function isBetter(entry: WaitlistEntry, slot: Slot, current: Slot): boolean {
  return !wishes(entry, current) || slot.startsAt < current.startsAt;
}
