import { whyNotAdmitted, whyTooManyHolds } from './admission.ts';
import { takeConsent, whyNoConsent } from './application.ts';
import type { WorkingState } from './working-state.ts';
import { type Accept, type Verdict, wrongState } from './commands.ts';
import { type Booking, isLive } from './model.ts';
import { fulfil, release, relocate, statusOnTaking } from './places.ts';
import { whyEventShut, whyUnchangeable } from './timing.ts';
import { bookingToReplace } from './wish.ts';

export function accept(state: WorkingState, command: Accept): Verdict {
  const { event, now } = state;
  const offer = state.bookings.get(command.bookingId);
  if (offer.status === 'confirmed' || offer.status === 'held') return { bookingId: offer.id };
  // An offer of a better time is used up by accepting it, so a second tap finds the booking that moved.
  const moved = state.bookings.find(offer.replacesBookingId);
  if (moved && isLive(moved) && moved.slotId === offer.slotId) return { bookingId: moved.id };
  if (offer.status !== 'offered') return wrongState(offer.status);

  const { personId } = offer;
  const entry = state.entries.get(offer.entryId!);
  const slot = state.slots.get(offer.slotId);
  const replaced = bookingToReplace(state, entry);
  const mustAgreeAgain = whyNoConsent(event, offer.consentVersionId) !== undefined;
  const refusal =
    whyEventShut(event, now) ??
    (replaced?.status === 'confirmed' ? whyUnchangeable(event, state.slots.get(replaced.slotId), now) : undefined) ??
    whyNotAdmitted(state, personId, slot, replaced ? [offer, replaced] : [offer]) ??
    (replaced ? undefined : whyTooManyHolds(state, personId, offer.priceMinor)) ??
    (mustAgreeAgain ? whyNoConsent(event, command.consentVersionId) : undefined);
  if (refusal) return refusal;

  const consentVersionId = mustAgreeAgain ? takeConsent(state, personId, command.staff) : offer.consentVersionId;
  let booking: Booking;
  if (replaced) {
    release(state, offer, 'replaced');
    booking = relocate(state, { ...replaced, consentVersionId }, slot, { entryId: entry.id });
  } else {
    const taken = {
      ...offer,
      ...statusOnTaking(state, slot, offer.priceMinor),
      replacesBookingId: null,
      consentVersionId,
    };
    booking = state.putBooking(taken, 'booking.accepted', { entryId: entry.id });
  }
  fulfil(state, entry, booking);
  return { bookingId: booking.id };
}
