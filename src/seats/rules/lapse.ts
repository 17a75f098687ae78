import type { WorkingState } from './working-state.ts';
import { endEntry, endWishFor } from './places.ts';
import { offerDeadline } from './timing.ts';

/** Ends every hold and offer whose deadline has come. */
export function lapseOverdue(state: WorkingState): void {
  for (const booking of state.bookings.all()) {
    const { status, heldUntil } = booking;
    if (heldUntil === null || (status !== 'held' && status !== 'offered')) continue;
    // The closing time may have been brought forward since the offer was made.
    const deadline =
      status === 'held' ? heldUntil : offerDeadline(heldUntil, state.event, state.slots.get(booking.slotId));
    if (deadline <= state.now) {
      state.putBooking({ ...booking, status: 'expired', heldUntil: deadline }, 'booking.expired', { was: status });
      if (status === 'offered') endEntry(state, state.entries.get(booking.entryId!), 'lapsed');
      else endWishFor(state, booking, 'lapsed');
    } else if (deadline !== heldUntil) {
      state.bookings.put({ ...booking, heldUntil: deadline });
    }
  }
}
