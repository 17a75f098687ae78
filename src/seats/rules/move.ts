import { whyFull, whyNotAdmitted } from './admission.ts';
import type { Board } from './board.ts';
import { type Move, Refused, type Verdict, wrongField, wrongState } from './commands.ts';
import type { Booking, Slot } from './model.ts';
import { accept } from './offers.ts';
import { endWishFor, entryFor, fulfil, offerOf, priceOf, relocate } from './places.ts';
import { whySlotGone, whySlotShut, whyUnchangeable } from './timing.ts';
import { wishes } from './wish.ts';

export function move(board: Board, { bookingId, slotId, staff }: Omit<Move, 'kind'>): Verdict {
  const { event, now } = board;
  const booking = board.bookings.get(bookingId);
  const target = board.slots.find(slotId);
  if (!target) return wrongField('slotId', 'Must be a slot of the same event', 'other_event');
  if (booking.status !== 'confirmed' && booking.status !== 'held') return wrongState(booking.status);
  if (booking.slotId === slotId) return { bookingId };

  const entry = entryFor(board, booking.personId, target.serviceId);
  const offer = offerOf(board, entry);
  if (offer?.slotId === slotId && offer.replacesBookingId === bookingId) {
    return accept(board, { kind: 'accept', bookingId: offer.id, consentVersionId: null, staff });
  }

  const source = board.slots.get(booking.slotId);
  const refusal =
    (staff || booking.status === 'held' ? undefined : whyUnchangeable(event, source, now)) ??
    (staff ? whySlotGone(target, target.startsAt, now) : whySlotShut(event, target, now)) ??
    whyNotAdmitted(board, booking.personId, target, [booking]) ??
    whyPriceForbids(board, booking, source, target, staff) ??
    whyFull(target);
  if (refusal) return refusal;

  const moved = relocate(board, booking, target, source.withdrawn ? { displaced: true } : {});
  const cameToService = source.serviceId !== target.serviceId;
  if (entry && (cameToService || (entry.replacesBookingId === bookingId && wishes(entry, target)))) {
    fulfil(board, entry, moved);
  }
  if (!source.withdrawn) endWishFor(board, booking, 'left');
  return { bookingId };
}

function whyPriceForbids(
  board: Board,
  booking: Booking,
  source: Slot,
  target: Slot,
  staff: boolean,
): Refused | undefined {
  if (source.serviceId === target.serviceId) return undefined;
  const { priceMinor, currency } = priceOf(board, target);
  if (currency && booking.currency && currency !== booking.currency) return wrongState('other_currency');
  if (priceMinor <= booking.priceMinor || staff) return undefined;
  return new Refused('forbidden', { reason: 'dearer', differenceMinor: priceMinor - booking.priceMinor, currency });
}
