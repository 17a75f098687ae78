import { whyFull, whyNotAdmitted, whyTooManyHolds } from './admission.ts';
import { takeConsent, whyIncomplete, whyUnknown } from './application.ts';
import type { WorkingState } from './working-state.ts';
import { type Book, Refused, type Verdict } from './commands.ts';
import { accept } from './offers.ts';
import { draftBooking, entryFor, fulfilWishFor, offerOf, priceOf } from './places.ts';
import { whySlotGone, whySlotShut } from './timing.ts';

export function book(state: WorkingState, command: Book): Verdict {
  const { personId, typed, staff, override, extraPlace } = command;
  const slot = state.slots.find(command.slotId);
  if (!slot) return new Refused('not_found');
  const unknown = whyUnknown(state, command);
  if (unknown) return unknown;

  const own = state.liveBookingsOf(personId).find((booking) => booking.slotId === slot.id);
  if (own?.status === 'confirmed') return new Refused('already_booked', { bookingId: own.id });
  // Asking again must not buy more time.
  if (own?.status === 'held') return { bookingId: own.id };
  if (own) return accept(state, { kind: 'accept', bookingId: own.id, consentVersionId: typed.consentVersionId, staff });

  const offer = offerOf(state, entryFor(state, personId, slot.serviceId));
  const refusal =
    (override ? whySlotGone(slot, slot.endsAt, state.now) : whySlotShut(state.event, slot, state.now)) ??
    whyNotAdmitted(state, personId, slot, offer ? [offer] : []) ??
    whyIncomplete(state.event, typed) ??
    (staff ? undefined : whyTooManyHolds(state, personId, priceOf(state, slot).priceMinor)) ??
    (extraPlace ? undefined : whyFull(slot));
  if (refusal) return refusal;

  const agreed = { ...typed, consentVersionId: takeConsent(state, personId, staff) };
  const draft = draftBooking(state, personId, slot, agreed);
  if (extraPlace) state.putExtraPlaces(slot, [...slot.extraFor, draft.id]);
  const booking = state.putBooking(draft, 'booking.created', {});
  fulfilWishFor(state, booking);
  return { bookingId: booking.id };
}
