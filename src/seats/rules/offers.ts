import { whyNotAdmitted, whyTooManyHolds } from './admission.ts';
import { takeConsent, whyNoConsent } from './application.ts';
import type { Board } from './board.ts';
import { type Accept, type Verdict, wrongState } from './commands.ts';
import { type Booking, isLive } from './model.ts';
import { fulfil, release, relocate, statusOnTaking } from './places.ts';
import { whyEventShut, whyUnchangeable } from './timing.ts';
import { bookingToReplace } from './wish.ts';

export function accept(board: Board, command: Accept): Verdict {
  const { event, now } = board;
  const offer = board.bookings.get(command.bookingId);
  if (offer.status === 'confirmed' || offer.status === 'held') return { bookingId: offer.id };
  // An offer of a better time is used up by accepting it, so a second tap finds the booking that moved.
  const moved = board.bookings.find(offer.replacesBookingId);
  if (moved && isLive(moved) && moved.slotId === offer.slotId) return { bookingId: moved.id };
  if (offer.status !== 'offered') return wrongState(offer.status);

  const { personId } = offer;
  const entry = board.entries.get(offer.entryId!);
  const slot = board.slots.get(offer.slotId);
  const replaced = bookingToReplace(board, entry);
  const mustAgreeAgain = whyNoConsent(event, offer.consentVersionId) !== undefined;
  const refusal =
    whyEventShut(event, now) ??
    (replaced?.status === 'confirmed' ? whyUnchangeable(event, board.slots.get(replaced.slotId), now) : undefined) ??
    whyNotAdmitted(board, personId, slot, replaced ? [offer, replaced] : [offer]) ??
    (replaced ? undefined : whyTooManyHolds(board, personId, offer.priceMinor)) ??
    (mustAgreeAgain ? whyNoConsent(event, command.consentVersionId) : undefined);
  if (refusal) return refusal;

  const consentVersionId = mustAgreeAgain ? takeConsent(board, personId, command.staff) : offer.consentVersionId;
  let booking: Booking;
  if (replaced) {
    release(board, offer, 'replaced');
    booking = relocate(board, { ...replaced, consentVersionId }, slot, { entryId: entry.id });
  } else {
    const taken = {
      ...offer,
      ...statusOnTaking(board, slot, offer.priceMinor),
      replacesBookingId: null,
      consentVersionId,
    };
    booking = board.putBooking(taken, 'booking.accepted', { entryId: entry.id });
  }
  fulfil(board, entry, booking);
  return { bookingId: booking.id };
}
