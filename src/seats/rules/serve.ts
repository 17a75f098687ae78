import { whyNotAdmitted, whyTooManyHolds } from './admission.ts';
import { whyNoConsent } from './application.ts';
import type { Board } from './board.ts';
import type { Booking, Entry, Slot } from './model.ts';
import { draftBooking, fulfil, priceOf, relocate } from './places.ts';
import { offerDeadline, whySlotShut, whyUnchangeable } from './timing.ts';
import { bookingToReplace, isBetter, wishes } from './wish.ts';

/** Someone who books and cancels over and over must not be able to flood everyone who waits. */
const TELL_AT_MOST_EVERY_MS = 60_000;

/** Gives free places to those who wait, first come first served, until nobody who waits can take one. */
export function serveWaitlist(board: Board): void {
  board.actorId = null;
  do {
    const freed = new Map(board.freed);
    const waiting = board.entries.all().filter((entry) => entry.status === 'waiting');
    for (const { personId, serviceId } of waiting) {
      if (board.stirred.has(personId) && !board.state.searchedServices.has(serviceId)) {
        board.missing.freeSlotsOf.add(serviceId);
      }
    }
    board.freed.clear();
    board.stirred.clear();
    if (waiting.length === 0 && board.state.wholeQueue) return;

    waiting.sort((one, other) => one.rank - other.rank);
    const open = [...new Set([...board.state.queueReadTo.keys(), ...board.slots.before.keys()])]
      .map((id) => board.slots.get(id))
      .filter((slot) => hasRoom(board, slot) && !whySlotShut(board.event, slot, board.now))
      .sort((one, other) => one.startsAt - other.startsAt);
    if (board.event.waitlistMode === 'notify')
      tell(board, waiting, open, (slot) => freed.get(slot.id)?.wasFull ?? false);
    else give(board, waiting, open);
  } while (board.freed.size > 0);
}

function give(board: Board, waiting: readonly Entry[], open: readonly Slot[]): void {
  for (const entry of waiting) {
    const slot = open.find((slot) => wishes(entry, slot) && hasRoom(board, slot) && canTake(board, entry, slot));
    if (!slot) continue;
    requireQueue(board, slot, entry.rank);
    place(board, entry, slot);
    // A move to a better time frees a place, and someone earlier in the queue may want that one.
    if (board.freed.size > 0) return;
  }
  for (const slot of open) if (hasRoom(board, slot)) requireQueue(board, slot, Infinity);
}

/** News is a slot that was full and no longer is. Someone who has heard nothing yet is told of any free place. */
function tell(board: Board, waiting: readonly Entry[], open: readonly Slot[], isNews: (slot: Slot) => boolean): void {
  for (const slot of open) if (isNews(slot)) requireQueue(board, slot, Infinity);
  for (const entry of waiting) {
    if (entry.toldAt !== null && board.now - entry.toldAt < TELL_AT_MOST_EVERY_MS) continue;
    const slot = open.find(
      (slot) => (entry.toldAt === null || isNews(slot)) && wishes(entry, slot) && canTake(board, entry, slot),
    );
    if (!slot) continue;
    board.entries.put({ ...entry, toldAt: board.now });
    board.note('waitlist.notified', entry, { slotId: slot.id });
  }
}

function hasRoom(board: Board, { id }: Slot): boolean {
  const { taken, capacity } = board.slots.get(id);
  return taken < capacity;
}

/** The decision stands only if everyone up to this rank who wants the slot was loaded. */
function requireQueue(board: Board, slot: Slot, rank: number): void {
  if (board.state.wholeQueue) return;
  const readTo = board.state.queueReadTo.get(slot.id);
  if (readTo === undefined) board.missing.queuesOf.add(slot.id);
  else if (rank > readTo) board.missing.longerQueues = true;
}

function canTake(board: Board, entry: Entry, slot: Slot): boolean {
  const { personId } = entry;
  const replaced = bookingToReplace(board, entry);
  if (!replaced) {
    return !whyNotAdmitted(board, personId, slot) && !whyTooManyHolds(board, personId, priceOf(board, slot).priceMinor);
  }
  const current = board.slots.get(replaced.slotId);
  return (
    isBetter(entry, slot, current) &&
    (replaced.status === 'held' || !whyUnchangeable(board.event, current, board.now)) &&
    !whyNotAdmitted(board, personId, slot, [replaced])
  );
}

function place(board: Board, entry: Entry, slot: Slot): void {
  const { event, now } = board;
  const replaced = bookingToReplace(board, entry);
  const draft = { ...draftBooking(board, entry.personId, slot, entry), entryId: entry.id };
  const served = { entryId: entry.id };
  const mustAsk =
    event.waitlistMode === 'offer' ||
    slot.startsAt - now < event.minNotice ||
    whyNoConsent(event, entry.consentVersionId);
  if (!mustAsk) {
    const booking = replaced
      ? relocate(board, replaced, slot, served)
      : board.putBooking(draft, 'booking.created', served);
    return fulfil(board, entry, booking);
  }
  const offer: Booking = {
    ...draft,
    status: 'offered',
    heldUntil: offerDeadline(now + event.offerFor, event, slot),
    wasHeld: false,
    // The booking that would move brings its own price and payments.
    ...(replaced && { replacesBookingId: replaced.id, priceMinor: replaced.priceMinor, currency: replaced.currency }),
  };
  board.putBooking(offer, 'booking.created', served);
  board.putEntry({ ...entry, status: 'offered', bookingId: offer.id });
}
