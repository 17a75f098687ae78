import { hasPlace } from '../../contract/rules/bill.ts';
import { whyNotEligible, whyTooManyForFamily, whyWrongAge } from './admission.ts';
import { takeConsent, whyIncomplete, whyNotTheirs, whyUnknown } from './application.ts';
import { type Join, type Leave, Refused, type Reorder, type Verdict, wrongField, wrongState } from './commands.ts';
import { type Booking, NOTHING_TYPED, type Party, startOf, typedIn, type WaitlistEntry } from './model.ts';
import { release } from './places.ts';
import { whyEventShut } from './timing.ts';
import { endEntry, offersOf } from './wish.ts';
import type { WorkingState } from './working-state.ts';

const YEAR_MS = 365 * 86_400_000;

export function join(state: WorkingState, command: Join): Verdict {
  const {
    personId: ownerId,
    attendeeIds = [ownerId],
    serviceId,
    locationId,
    fromAt,
    toAt,
    windows = [],
    typed,
  } = command;
  const party = { ownerId, attendeeIds };
  const refusal =
    whyUnknown(state, command) ??
    whyNotTheirs(state, ownerId, attendeeIds) ??
    whyImpossible(state, command) ??
    whyEventShut(state.event, state.now) ??
    whyNotEligible(state, party, serviceId, locationId) ??
    whyNeverOfAge(state, party, serviceId) ??
    whyTooManyForFamily(state.event, attendeeIds.length) ??
    whyIncomplete(state.event, typed);
  if (refusal) return refusal;
  const replacesBookingIds = toReplace(state, party, command);
  if (replacesBookingIds instanceof Refused) return replacesBookingIds;

  const wish = { attendeeIds, locationId, fromAt, toAt, windows };
  for (const earlier of state.openEntriesOf(ownerId)) {
    if (earlier.serviceId !== serviceId || !earlier.attendeeIds.some((id) => attendeeIds.includes(id))) continue;
    if (earlier.toAt !== null && earlier.toAt <= state.now) endEntry(state, earlier, 'lapsed');
    else if (wordsOf(earlier) === wordsOf(wish)) return { entryId: earlier.id };
    else return new Refused('already_booked', { reason: 'waiting', entryId: earlier.id });
  }

  const entry = state.putEntry({
    ...blankEntry(state, party, serviceId),
    ...wish,
    rank: ++state.ranks.last,
    replacesBookingIds,
    ...typedIn(typed),
    consentVersionId: takeConsent(state, party, command.staff),
  });
  state.note('waitlist.joined', entry, {});
  return { entryId: entry.id };
}

function wordsOf(wish: Pick<WaitlistEntry, 'attendeeIds' | 'locationId' | 'fromAt' | 'toAt' | 'windows'>): string {
  return JSON.stringify([wish.attendeeIds.toSorted(), wish.locationId, wish.fromAt, wish.toAt, wish.windows]);
}

/** A family waits for a better time only if each of them has a time now. */
function toReplace(state: WorkingState, { attendeeIds }: Party, command: Join): string[] | Refused {
  const { serviceId, replacesBookingId: namedId, replacesOnlyAt } = command;
  if (namedId === null) return [];
  const namedSlotId = state.bookings.find(namedId)?.slotId;
  const movable = (booking: Booking): boolean => {
    const slot = state.slots.get(booking.slotId);
    const coming = hasPlace(booking) && slot.serviceId === serviceId && startOf(booking) > state.now;
    return coming && (replacesOnlyAt?.includes(slot.locationId) ?? true) && (!namedId || slot.id === namedSlotId);
  };
  const ids = attendeeIds.flatMap(
    (id) =>
      state
        .liveBookingsOf(id)
        .filter(movable)
        .sort((one, other) => startOf(one) - startOf(other))[0]?.id ?? [],
  );
  const everyone = ids.length === attendeeIds.length;
  if (namedId && !(everyone && ids.includes(namedId))) {
    return wrongField('replacesBookingId', "Must be the person's coming booking of this service", 'invalid_value');
  }
  return everyone ? ids : [];
}

/** No slot's date is known yet, so only someone who fits neither now nor in a year is turned away. */
function whyNeverOfAge(state: WorkingState, { attendeeIds }: Party, serviceId: string): Refused | undefined {
  const dates = [state.now, state.now + YEAR_MS].map((instant) => new Date(instant).toISOString().slice(0, 10));
  return attendeeIds.map((id) => whyWrongAge(state, id, serviceId, dates)).find(Boolean);
}

function whyImpossible(
  state: WorkingState,
  { serviceId, locationId, fromAt, toAt, windows }: Join,
): Refused | undefined {
  const service = state.services.find(serviceId);
  if (!service) return new Refused('not_found');
  if (
    locationId !== null &&
    !(state.locations.find(locationId) && (service.locationIds?.includes(locationId) ?? true))
  ) {
    return wrongField('locationId', 'Must be a location where this service is offered', 'invalid_value');
  }
  if (toAt !== null && toAt <= Math.max(state.now, fromAt ?? 0)) {
    return wrongField(windows ? 'windows' : 'to', 'Must be in the future, and after `from`', 'too_small');
  }
  return undefined;
}

export function blankEntry(state: WorkingState, { ownerId, attendeeIds }: Party, serviceId: string): WaitlistEntry {
  return {
    id: state.newId(),
    personId: ownerId,
    attendeeIds,
    serviceId,
    locationId: null,
    fromAt: null,
    toAt: null,
    windows: [],
    rank: 0,
    status: 'waiting',
    replacesBookingIds: [],
    displacedBookingId: null,
    displacedFrom: null,
    bookingId: null,
    toldAt: null,
    createdAt: state.now,
    ...NOTHING_TYPED,
  };
}

export function leave(state: WorkingState, { entryId }: Leave): Verdict {
  const entry = state.entries.find(entryId);
  if (!entry) return new Refused('not_found');
  if (entry.status === 'served') return wrongState('served');
  for (const offer of offersOf(state, entry)) release(state, offer, 'declined');
  if (entry.status === 'offered' || entry.status === 'waiting') endEntry(state, entry, 'left');
  return { entryId };
}

export function reorder(state: WorkingState, { entryIds, toFront }: Reorder): Verdict {
  const entries = [...new Set(entryIds)].map((id) => state.entries.find(id));
  if (!entries.every((entry) => entry?.status === 'waiting')) return new Refused('stale', { reason: 'queue_changed' });
  const waiting = entries as WaitlistEntry[];
  if (toFront) state.ranks.first -= waiting.length;
  const ranks = waiting.map(({ rank }, index) => (toFront ? state.ranks.first + index : rank)).sort((a, b) => a - b);
  waiting.forEach((entry, index) => state.putEntry({ ...entry, rank: ranks[index]! }));
  state.note('waitlist.reordered', null, { entryIds });
  return {};
}
