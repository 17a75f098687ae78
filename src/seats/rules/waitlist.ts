import { whyNotEligible } from './admission.ts';
import { takeConsent, whyIncomplete, whyUnknown } from './application.ts';
import type { WorkingState } from './working-state.ts';
import { type Join, type Leave, Refused, type Reorder, type Verdict, wrongField, wrongState } from './commands.ts';
import { type WaitlistEntry, typedIn } from './model.ts';
import { endEntry, entryFor, offerOf, release } from './places.ts';
import { whyEventShut } from './timing.ts';

export function join(state: WorkingState, command: Join): Verdict {
  const { personId, serviceId, locationId, fromAt, toAt, typed } = command;
  const refusal =
    whyUnknown(state, command) ??
    whyImpossible(state, command) ??
    whyEventShut(state.event, state.now) ??
    whyNotEligible(state, state.people.get(personId), serviceId, locationId) ??
    whyIncomplete(state.event, typed);
  if (refusal) return refusal;

  const replaceable = state
    .liveBookingsOf(personId)
    .filter(({ status }) => status !== 'offered')
    .map(({ id, slotId }) => ({ id, slot: state.slots.get(slotId) }))
    .filter(({ slot }) => slot.serviceId === serviceId && slot.startsAt > state.now)
    .filter(({ slot }) => command.replacesOnlyAt?.includes(slot.locationId) ?? true)
    .sort((one, other) => one.slot.startsAt - other.slot.startsAt);
  const { replacesBookingId = replaceable[0]?.id ?? null } = command;
  if (replacesBookingId !== null && !replaceable.some(({ id }) => id === replacesBookingId)) {
    return wrongField('replacesBookingId', "Must be the person's coming booking of this service", 'invalid_value');
  }

  const earlier = entryFor(state, personId, serviceId);
  if (earlier && (earlier.toAt === null || earlier.toAt > state.now)) {
    const same = earlier.locationId === locationId && earlier.fromAt === fromAt && earlier.toAt === toAt;
    return same ? { entryId: earlier.id } : new Refused('already_booked', { reason: 'waiting', entryId: earlier.id });
  }
  if (earlier) endEntry(state, earlier, 'lapsed');

  const entry = state.putEntry({
    ...blankEntry(state, personId, serviceId),
    locationId,
    fromAt,
    toAt,
    rank: ++state.ranks.last,
    replacesBookingId,
    ...typedIn(typed),
    consentVersionId: takeConsent(state, personId, command.staff),
  });
  state.note('waitlist.joined', entry, {});
  return { entryId: entry.id };
}

function whyImpossible(state: WorkingState, { serviceId, locationId, fromAt, toAt }: Join): Refused | undefined {
  const service = state.services.find(serviceId);
  if (!service) return new Refused('not_found');
  if (
    locationId !== null &&
    !(state.locations.find(locationId) && (service.locationIds?.includes(locationId) ?? true))
  ) {
    return wrongField('locationId', 'Must be a location where this service is offered', 'invalid_value');
  }
  if (toAt !== null && toAt <= Math.max(state.now, fromAt ?? 0)) {
    return wrongField('to', 'Must be in the future, and after `from`', 'too_small');
  }
  return undefined;
}

export function blankEntry(state: WorkingState, personId: string, serviceId: string): WaitlistEntry {
  return {
    id: state.newId(),
    personId,
    serviceId,
    locationId: null,
    fromAt: null,
    toAt: null,
    rank: 0,
    status: 'waiting',
    replacesBookingId: null,
    displacedBookingId: null,
    displacedFrom: null,
    bookingId: null,
    toldAt: null,
    createdAt: state.now,
    consentVersionId: null,
    phone: null,
    email: null,
    comment: null,
    answers: null,
  };
}

export function leave(state: WorkingState, { entryId }: Leave): Verdict {
  const entry = state.entries.find(entryId);
  if (!entry) return new Refused('not_found');
  if (entry.status === 'served') return wrongState('served');
  const offer = offerOf(state, entry);
  if (offer) release(state, offer, 'declined');
  if (offer || entry.status === 'waiting') endEntry(state, entry, 'left');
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
