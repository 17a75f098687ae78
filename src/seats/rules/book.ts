import { whyFull, whyNotAdmitted, whyTooManyHolds } from './admission.ts';
import { takeConsent, whyIncomplete, whyUnknown } from './application.ts';
import type { Board } from './board.ts';
import { type Book, Refused, type Verdict } from './commands.ts';
import { accept } from './offers.ts';
import { draftBooking, entryFor, fulfilWishFor, offerOf, priceOf } from './places.ts';
import { whySlotGone, whySlotShut } from './timing.ts';

export function book(board: Board, command: Book): Verdict {
  const { personId, typed, staff, override, extraPlace } = command;
  const slot = board.slots.find(command.slotId);
  if (!slot) return new Refused('not_found');
  const unknown = whyUnknown(board, command);
  if (unknown) return unknown;

  const own = board.liveBookingsOf(personId).find((booking) => booking.slotId === slot.id);
  if (own?.status === 'confirmed') return new Refused('already_booked', { bookingId: own.id });
  // Asking again must not buy more time.
  if (own?.status === 'held') return { bookingId: own.id };
  if (own) return accept(board, { kind: 'accept', bookingId: own.id, consentVersionId: typed.consentVersionId, staff });

  const offer = offerOf(board, entryFor(board, personId, slot.serviceId));
  const refusal =
    (override ? whySlotGone(slot, slot.endsAt, board.now) : whySlotShut(board.event, slot, board.now)) ??
    whyNotAdmitted(board, personId, slot, offer ? [offer] : []) ??
    whyIncomplete(board.event, typed) ??
    (staff ? undefined : whyTooManyHolds(board, personId, priceOf(board, slot).priceMinor)) ??
    (extraPlace ? undefined : whyFull(slot));
  if (refusal) return refusal;

  if (extraPlace) {
    const { capacity } = board.putSlot({ ...slot, capacity: slot.capacity + 1, version: slot.version + 1 });
    board.note('slot.changed', slot, { capacity });
  }
  const agreed = { ...typed, consentVersionId: takeConsent(board, personId, staff) };
  const booking = board.putBooking(draftBooking(board, personId, slot, agreed), 'booking.created', {});
  fulfilWishFor(board, booking);
  return { bookingId: booking.id };
}
