import type { WorkingState } from './working-state.ts';
import { type Cancel, type Forget, type Verdict, wrongState } from './commands.ts';
import { endEntry, endWishFor, release } from './places.ts';
import { whyUnchangeable } from './timing.ts';

export function cancel(state: WorkingState, { bookingId, staff, onlyUnpaid }: Cancel): Verdict {
  const booking = state.bookings.get(bookingId);
  switch (booking.status) {
    case 'cancelled':
      return { bookingId };
    case 'expired':
      return wrongState('expired');
    case 'offered':
      release(state, booking, 'declined');
      endEntry(state, state.entries.get(booking.entryId!), 'lapsed');
      return { bookingId };
    case 'confirmed': {
      if (onlyUnpaid) return wrongState('confirmed');
      const refusal = staff ? undefined : whyUnchangeable(state.event, state.slots.get(booking.slotId), state.now);
      if (refusal) return refusal;
      break;
    }
    case 'held':
      // It would lapse anyway, so the cut-off would only keep the place from others.
      break;
  }
  release(state, booking, staff ? 'staff' : 'person');
  endWishFor(state, booking, 'left');
  return { bookingId };
}

/** Frees what lies ahead, whatever the cut-off. A visit or a course that has begun stays, with its money, for the totals. */
export function forget(state: WorkingState, { personIds }: Forget): Verdict {
  for (const personId of personIds) {
    for (const entry of state.openEntriesOf(personId)) endEntry(state, entry, 'left');
    for (const booking of state.liveBookingsOf(personId)) {
      const begun = booking.status === 'confirmed' && state.slots.get(booking.slotId).startsAt <= state.now;
      if (!begun) release(state, booking, 'erased');
    }
  }
  return {};
}
