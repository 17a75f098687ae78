import { whyNotAdmitted } from './admission.ts';
import type { Rehousing } from './commands.ts';
import { type Booking, isLive, type Slot, typedIn } from './model.ts';
import { move } from './move.ts';
import { byStart, nearest } from './nearest.ts';
import { entryFor, release } from './places.ts';
import { hasRoom, offerPlace } from './serve.ts';
import { needsAgreement, whyEventShut, whySlotGone } from './timing.ts';
import { blankEntry } from './waitlist.ts';
import type { WorkingState } from './working-state.ts';

// What becomes of people whose time the organiser calls off.

/** Takes the place away and puts its person at the head of the waitlist for that service there. */
export function displace(state: WorkingState, { id }: Booking): void {
  const booking = state.bookings.get(id);
  if (!isLive(booking)) return;
  const { personId } = booking;
  const slot = state.slots.get(booking.slotId);
  if (booking.status === 'offered') {
    release(state, booking, 'withdrawn', booking.entryId!);
    state.putEntry({ ...state.entries.get(booking.entryId!), status: 'waiting', bookingId: null });
    return;
  }
  if (slot.endsAt <= state.now) return void release(state, booking, 'withdrawn');

  const earlier = entryFor(state, personId, slot.serviceId);
  const answered = earlier?.status === 'offered' && earlier.displacedBookingId !== null;
  const entry = state.putEntry({
    ...(earlier ?? { ...blankEntry(state, personId, slot.serviceId), ...typedIn(booking) }),
    locationId: !earlier || earlier.locationId === slot.locationId ? slot.locationId : null,
    fromAt: null,
    toAt: null,
    rank: --state.ranks.first,
    replacesBookingId: null,
    ...(!answered && {
      displacedBookingId: id,
      displacedFrom: (state.bookings.before.get(id) ?? booking).times[0]![0],
    }),
    toldAt: null,
  });
  release(state, booking, 'withdrawn', entry.id);
  state.note('waitlist.joined', entry, { displacedBookingId: id });
}

/** Each goes to the very head, so the one who booked first goes last. */
export function displaceAll(state: WorkingState, bookings: readonly Booking[]): void {
  for (const booking of bookings.toSorted((one, other) => other.id.localeCompare(one.id))) displace(state, booking);
}

/** Takes the place away, and keeps one in this slot until the person answers, if an offer can be made. */
export function offerInstead(state: WorkingState, booking: Booking, slot: Slot): void {
  const possible = canOffer(state, booking, slot) && !whyNotAdmitted(state, booking.personId, slot, [booking]);
  displace(state, booking);
  if (possible) offerPlace(state, entryFor(state, booking.personId, slot.serviceId)!, slot);
}

/** Nothing is accepted while booking is closed, and a person has one offer of a service at a time. */
function canOffer(state: WorkingState, { personId }: Booking, slot: Slot): boolean {
  return (
    !whyEventShut(state.event, state.now) &&
    !whySlotGone(slot, slot.startsAt, state.now) &&
    entryFor(state, personId, slot.serviceId)?.status !== 'offered'
  );
}

/**
 * Gives each person the free slot of the same service and location that is nearest to their own time, or offers it
 * if they must agree. Earlier visits choose first. Returns the bookings for which there was none.
 */
export function rehouse(state: WorkingState, bookings: readonly Booking[], { avoidSlotIds }: Rehousing): Booking[] {
  const avoided = new Set(avoidSlotIds);
  const open = state.slots
    .all()
    .filter((slot) => !avoided.has(slot.id) && !whySlotGone(slot, slot.startsAt, state.now) && hasRoom(state, slot))
    .sort(byStart);
  const inTurn = bookings.toSorted(
    (one, other) => one.times[0]![0] - other.times[0]![0] || one.id.localeCompare(other.id),
  );
  return inTurn.filter((booking) => booking.status === 'offered' || !rehouseOne(state, booking, open));
}

function rehouseOne(state: WorkingState, booking: Booking, open: readonly Slot[]): boolean {
  const lost = state.slots.get(booking.slotId);
  if (!state.snapshot.searchedServices.has(lost.serviceId)) state.missing.freeSlotsOf.add(lost.serviceId);
  const mustAsk = (slot: Slot): boolean => needsAgreement(state.event, booking, slot.startsAt, state.now);
  const slot = nearest(
    open,
    lost.startsAt,
    (slot) =>
      slot.serviceId === lost.serviceId &&
      slot.locationId === lost.locationId &&
      // A course is no stand-in for a single visit, nor the other way round.
      slot.times.length > 1 === lost.times.length > 1 &&
      hasRoom(state, slot) &&
      (!mustAsk(slot) || canOffer(state, booking, slot)) &&
      !whyNotAdmitted(state, booking.personId, slot, [booking]),
  );
  if (!slot) return false;
  if (mustAsk(slot)) offerInstead(state, booking, slot);
  else move(state, { bookingId: booking.id, slotId: slot.id, staff: true }, true);
  return true;
}
