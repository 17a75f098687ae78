import { whyNotAdmitted, whyTooManyHolds } from './admission.ts';
import { whyNoConsent } from './application.ts';
import type { WorkingState } from './working-state.ts';
import type { Booking, WaitlistEntry, Slot } from './model.ts';
import { byStart, nearest } from './nearest.ts';
import { draftBooking, fulfil, priceOf, relocate } from './places.ts';
import { offerDeadline, whySlotShut, whyUnchangeable } from './timing.ts';
import { leave } from './waitlist.ts';
import { bookingToReplace, isBetter, wishes } from './wish.ts';

/** Someone who books and cancels over and over must not be able to flood everyone who waits. */
const TELL_AT_MOST_EVERY_MS = 60_000;

/** Gives free places to those who wait, first come first served, until nobody who waits can take one. */
export function serveWaitlist(state: WorkingState): void {
  state.actorId = null;
  dropLeavers(state);
  do {
    const freed = new Map(state.freed);
    const waiting = state.entries.all().filter((entry) => entry.status === 'waiting');
    for (const { personId, serviceId } of waiting) {
      if (state.peopleToRecheck.has(personId) && !state.snapshot.searchedServices.has(serviceId)) {
        state.missing.freeSlotsOf.add(serviceId);
      }
    }
    state.freed.clear();
    state.peopleToRecheck.clear();
    if (waiting.length === 0 && state.snapshot.wholeQueue) return;

    waiting.sort((one, other) => one.rank - other.rank);
    const open = [...new Set([...state.snapshot.queueReadTo.keys(), ...state.slots.before.keys()])]
      .map((id) => state.slots.get(id))
      .filter((slot) => hasRoom(state, slot) && !whySlotShut(state.event, slot, state.now))
      .sort(byStart);
    if (state.event.waitlistMode === 'notify')
      tell(state, waiting, open, (slot) => freed.get(slot.id)?.wasFull ?? false);
    else give(state, waiting, open);
  } while (state.freed.size > 0);
}

/** Someone deactivated can take no place, and would only make the queue look longer to those behind. */
function dropLeavers(state: WorkingState): void {
  for (const { id, personId, status } of state.entries.all()) {
    const open = status === 'waiting' || status === 'offered';
    if (open && !state.people.get(personId).active) leave(state, { kind: 'leave', entryId: id });
  }
}

function give(state: WorkingState, waiting: readonly WaitlistEntry[], open: readonly Slot[]): void {
  for (const entry of waiting) {
    const slot = bestFor(entry, open, (slot) => hasRoom(state, slot) && canTake(state, entry, slot));
    if (!slot) continue;
    requireQueue(state, slot, entry.rank);
    place(state, entry, slot);
    // A move to a better time frees a place, and someone earlier in the queue may want that one.
    if (state.freed.size > 0) return;
  }
  for (const slot of open) if (hasRoom(state, slot)) requireQueue(state, slot, Infinity);
}

/** News is a slot that was full and no longer is. Someone who has heard nothing yet is told of any free place. */
function tell(
  state: WorkingState,
  waiting: readonly WaitlistEntry[],
  open: readonly Slot[],
  isNews: (slot: Slot) => boolean,
): void {
  for (const slot of open) if (isNews(slot)) requireQueue(state, slot, Infinity);
  for (const entry of waiting) {
    if (entry.toldAt !== null && state.now - entry.toldAt < TELL_AT_MOST_EVERY_MS) continue;
    const slot = bestFor(entry, open, (slot) => (entry.toldAt === null || isNews(slot)) && canTake(state, entry, slot));
    if (!slot) continue;
    state.entries.put({ ...entry, toldAt: state.now });
    state.note('waitlist.notified', entry, { slotId: slot.id });
  }
}

/** The earliest; for someone who was displaced, the nearest to the time that they had. */
function bestFor(entry: WaitlistEntry, open: readonly Slot[], fits: (slot: Slot) => boolean): Slot | undefined {
  const suits = (slot: Slot): boolean => wishes(entry, slot) && fits(slot);
  return entry.displacedFrom === null ? open.find(suits) : nearest(open, entry.displacedFrom, suits);
}

export function hasRoom(state: WorkingState, { id }: Slot): boolean {
  const { taken, capacity } = state.slots.get(id);
  return taken < capacity;
}

/** The decision stands only if everyone up to this rank who wants the slot was loaded. */
function requireQueue(state: WorkingState, slot: Slot, rank: number): void {
  if (state.snapshot.wholeQueue) return;
  const readTo = state.snapshot.queueReadTo.get(slot.id);
  if (readTo === undefined) state.missing.queuesOf.add(slot.id);
  else if (rank > readTo) state.missing.longerQueues = true;
}

function canTake(state: WorkingState, entry: WaitlistEntry, slot: Slot): boolean {
  const { personId } = entry;
  const replaced = bookingToReplace(state, entry);
  if (!replaced) {
    return !whyNotAdmitted(state, personId, slot) && !whyTooManyHolds(state, personId, priceOf(state, slot).priceMinor);
  }
  const current = state.slots.get(replaced.slotId);
  return (
    isBetter(entry, slot, current) &&
    (replaced.status === 'held' || !whyUnchangeable(state.event, current, state.now)) &&
    !whyNotAdmitted(state, personId, slot, [replaced])
  );
}

function place(state: WorkingState, entry: WaitlistEntry, slot: Slot): void {
  const { event, now } = state;
  const replaced = bookingToReplace(state, entry);
  const justLost = state.bookings.before.get(entry.displacedBookingId ?? '');
  const mustAsk =
    event.waitlistMode === 'offer' ||
    slot.startsAt - now < event.minNotice ||
    (replaced ?? justLost)?.attendance === 'arrived' ||
    whyNoConsent(event, entry.consentVersionId);
  if (mustAsk) return offerPlace(state, entry, slot);
  const served = { entryId: entry.id };
  const booking = replaced
    ? relocate(state, replaced, slot, served)
    : state.putBooking({ ...draftBooking(state, entry.personId, slot, entry), ...served }, 'booking.created', served);
  fulfil(state, entry, booking);
}

export function offerPlace(state: WorkingState, entry: WaitlistEntry, slot: Slot): void {
  const { event, now } = state;
  const replaced = bookingToReplace(state, entry);
  const offer: Booking = {
    ...draftBooking(state, entry.personId, slot, entry),
    entryId: entry.id,
    status: 'offered',
    heldUntil: offerDeadline(now + event.offerFor, event, slot),
    wasHeld: false,
    // The booking that would move brings its own price and payments.
    ...(replaced && { replacesBookingId: replaced.id, priceMinor: replaced.priceMinor, currency: replaced.currency }),
  };
  state.putBooking(offer, 'booking.created', { entryId: entry.id });
  state.putEntry({ ...entry, status: 'offered', bookingId: offer.id });
}
