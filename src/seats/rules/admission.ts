import { inAudience } from '../../catalogue/audience.ts';
import { whyIneligible } from '../../catalogue/eligibility.ts';
import type { WorkingState } from './working-state.ts';
import { Refused } from './commands.ts';
import { type Booking, overlaps, type Person, type Slot, type Times } from './model.ts';

/**
 * Whether this person may have a place in this slot, timing and room aside. Every path to a place asks here.
 * `givingUp` is what they would let go of in the same step, which never counts against them.
 */
export function whyNotAdmitted(
  state: WorkingState,
  personId: string,
  slot: Slot,
  givingUp: readonly Booking[] = [],
): Refused | undefined {
  const person = state.people.get(personId);
  const kept = state.liveBookingsOf(personId).filter((booking) => !givingUp.some(({ id }) => id === booking.id));
  const same = kept.find((booking) => booking.slotId === slot.id);
  if (same) return new Refused('already_booked', { bookingId: same.id });
  const binding = kept.filter(bindsPerson);
  return (
    whyNotEligible(state, person, slot.serviceId, slot.locationId) ??
    whyBusy(state, personId, slot.times, binding) ??
    whyOverLimit(state, slot, binding)
  );
}

export function whyFull(slot: Slot): Refused | undefined {
  return slot.taken >= slot.capacity ? new Refused('slot_full') : undefined;
}

/** An offer of a better time reserves capacity only. */
export function bindsPerson(booking: Booking): boolean {
  return booking.replacesBookingId === null;
}

export function whyNotEligible(
  state: WorkingState,
  person: Person,
  serviceId: string,
  locationId: string | null,
): Refused | undefined {
  if (!person.active) return new Refused('not_eligible', { reason: 'inactive' });
  if (!inAudience(state.event, person)) return new Refused('not_eligible', { reason: 'audience' });
  const levels = {
    event: state.event,
    location: state.locations.find(locationId),
    service: state.services.get(serviceId),
  };
  for (const [level, rules] of Object.entries(levels)) {
    const reason = rules && whyIneligible(rules.eligibility, person);
    if (reason) return new Refused('not_eligible', { reason, level });
  }
  return undefined;
}

/** A clash in another event is not named: the caller may be staff who have no business knowing of it. */
export function whyBusy(
  state: WorkingState,
  personId: string,
  times: Times,
  binding: readonly Booking[],
): Refused | undefined {
  const clash = binding.find((booking) => overlaps(booking.times, times));
  if (clash) return new Refused('overlap', { bookingId: clash.id });
  const clashes = state.snapshot.elsewhere.filter(
    (other) => other.personId === personId && overlaps(other.times, times),
  );
  for (const { eventId, heldUntil } of clashes) {
    if (heldUntil !== null && heldUntil <= state.now) state.missing.overdueIn.add(eventId);
  }
  return clashes.length > 0 ? new Refused('overlap') : undefined;
}

export function whyOverLimit(state: WorkingState, slot: Slot, binding: readonly Booking[]): Refused | undefined {
  const { maxPerPerson: perEvent, limitPeriod: period } = state.event;
  const { maxPerPerson: perService } = state.services.get(slot.serviceId);
  const counted = binding
    .map((booking) => state.slots.get(booking.slotId))
    .filter((other) => period === 'event' || weekOf(other.localDate) === weekOf(slot.localDate));
  if (perEvent !== null && counted.length >= perEvent) {
    return new Refused('limit_reached', { reason: 'event', limit: perEvent, period });
  }
  if (perService !== null && counted.filter((other) => other.serviceId === slot.serviceId).length >= perService) {
    return new Refused('limit_reached', { reason: 'service', limit: perService, period });
  }
  return undefined;
}

/** Weeks run from Monday, and 1 January 1970 was a Thursday. */
export function weekOf(localDate: string): number {
  return Math.floor((Date.parse(localDate) / 86_400_000 + 3) / 7);
}

/** Outsiders can make new identities at will, so their unpaid holds are counted by phone. */
export function whyTooManyHolds(state: WorkingState, personId: string, priceMinor: number): Refused | undefined {
  const { holder } = state.people.get(personId);
  if (holder === null || priceMinor === 0) return undefined;
  const here = state.bookings
    .all()
    .filter((booking) => booking.status === 'held' && state.people.get(booking.personId).holder === holder);
  const unloaded = state.snapshot.holds.filter((hold) => hold.holder === holder && !state.bookings.find(hold.id));
  const limit = state.event.maxHoldsPerPhone;
  return here.length + unloaded.length >= limit ? new Refused('limit_reached', { reason: 'holds', limit }) : undefined;
}
