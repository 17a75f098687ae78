import type { Board } from './board.ts';
import { type Cancel, type Forget, type Verdict, wrongState } from './commands.ts';
import { endEntry, endWishFor, release } from './places.ts';
import { whyUnchangeable } from './timing.ts';

export function cancel(board: Board, { bookingId, staff, onlyUnpaid }: Cancel): Verdict {
  const booking = board.bookings.get(bookingId);
  switch (booking.status) {
    case 'cancelled':
      return { bookingId };
    case 'expired':
      return wrongState('expired');
    case 'offered':
      release(board, booking, 'declined');
      endEntry(board, board.entries.get(booking.entryId!), 'lapsed');
      return { bookingId };
    case 'confirmed': {
      if (onlyUnpaid) return wrongState('confirmed');
      const refusal = staff ? undefined : whyUnchangeable(board.event, board.slots.get(booking.slotId), board.now);
      if (refusal) return refusal;
      break;
    }
    case 'held':
      // It would lapse anyway, so the cut-off would only keep the place from others.
      break;
  }
  release(board, booking, staff ? 'staff' : 'person');
  endWishFor(board, booking, 'left');
  return { bookingId };
}

/** Frees what lies ahead, whatever the cut-off. A visit or a course that has begun stays, with its money, for the totals. */
export function forget(board: Board, { personIds }: Forget): Verdict {
  for (const personId of personIds) {
    for (const entry of board.openEntriesOf(personId)) endEntry(board, entry, 'left');
    for (const booking of board.liveBookingsOf(personId)) {
      const begun = booking.status === 'confirmed' && board.slots.get(booking.slotId).startsAt <= board.now;
      if (!begun) release(board, booking, 'erased');
    }
  }
  return {};
}
