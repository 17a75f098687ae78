import { whyFull, whyNotAdmitted } from './admission.ts';
import type { WorkingState } from './working-state.ts';
import { type Move, Refused, type Verdict, wrongField, wrongState } from './commands.ts';
import type { Booking, Slot } from './model.ts';
import { accept } from './offers.ts';
import { endWishFor, entryFor, fulfil, offerOf, priceOf, relocate } from './places.ts';
import { whySlotGone, whySlotShut, whyUnchangeable } from './timing.ts';
import { wishes } from './wish.ts';

/** `displaced` when the organiser has called off the time that it leaves. */
export function move(
  state: WorkingState,
  { bookingId, slotId, staff }: Omit<Move, 'kind'>,
  displaced = false,
): Verdict {
  const { event, now } = state;
  const booking = state.bookings.get(bookingId);
  const target = state.slots.find(slotId);
  if (!target) return wrongField('slotId', 'Must be a slot of the same event', 'other_event');
  if (booking.status !== 'confirmed' && booking.status !== 'held') return wrongState(booking.status);
  if (booking.slotId === slotId) return { bookingId };

  const entry = entryFor(state, booking.personId, target.serviceId);
  const offer = offerOf(state, entry);
  if (offer?.slotId === slotId && offer.replacesBookingId === bookingId) {
    return accept(state, { kind: 'accept', bookingId: offer.id, consentVersionId: null, staff });
  }

  const source = state.slots.get(booking.slotId);
  const refusal =
    (staff || booking.status === 'held' ? undefined : whyUnchangeable(event, source, now)) ??
    (staff ? whySlotGone(target, target.startsAt, now) : whySlotShut(event, target, now)) ??
    whyNotAdmitted(state, booking.personId, target, [booking]) ??
    whyPriceForbids(state, booking, source, target, staff) ??
    whyFull(target);
  if (refusal) return refusal;

  const moved = relocate(state, booking, target, displaced ? { displaced } : {});
  const cameToService = source.serviceId !== target.serviceId;
  if (entry && (cameToService || (entry.replacesBookingId === bookingId && wishes(entry, target)))) {
    fulfil(state, entry, moved);
  }
  if (!displaced) endWishFor(state, booking, 'left');
  return { bookingId };
}

function whyPriceForbids(
  state: WorkingState,
  booking: Booking,
  source: Slot,
  target: Slot,
  staff: boolean,
): Refused | undefined {
  if (source.serviceId === target.serviceId) return undefined;
  const { priceMinor, currency } = priceOf(state, target);
  if (currency && booking.currency && currency !== booking.currency) return wrongState('other_currency');
  if (priceMinor <= booking.priceMinor || staff) return undefined;
  return new Refused('forbidden', { reason: 'dearer', differenceMinor: priceMinor - booking.priceMinor, currency });
}
