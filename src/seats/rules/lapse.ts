import type { Board } from './board.ts';
import { endEntry, endWishFor } from './places.ts';
import { offerDeadline } from './timing.ts';

/** Ends every hold and offer whose deadline has come. */
export function lapseOverdue(board: Board): void {
  for (const booking of board.bookings.all()) {
    const { status, heldUntil } = booking;
    if (heldUntil === null || (status !== 'held' && status !== 'offered')) continue;
    // The closing time may have been brought forward since the offer was made.
    const deadline =
      status === 'held' ? heldUntil : offerDeadline(heldUntil, board.event, board.slots.get(booking.slotId));
    if (deadline <= board.now) {
      board.putBooking({ ...booking, status: 'expired', heldUntil: deadline }, 'booking.expired', { was: status });
      if (status === 'offered') endEntry(board, board.entries.get(booking.entryId!), 'lapsed');
      else endWishFor(board, booking, 'lapsed');
    } else if (deadline !== heldUntil) {
      board.bookings.put({ ...booking, heldUntil: deadline });
    }
  }
}
