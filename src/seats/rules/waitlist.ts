import { whyNotEligible } from './admission.ts';
import { takeConsent, whyIncomplete, whyUnknown } from './application.ts';
import type { Board } from './board.ts';
import { type Join, type Leave, Refused, type Reorder, type Verdict, wrongField, wrongState } from './commands.ts';
import { type Entry, typedIn } from './model.ts';
import { endEntry, entryFor, offerOf, release } from './places.ts';
import { whyEventShut } from './timing.ts';

export function join(board: Board, command: Join): Verdict {
  const { personId, serviceId, locationId, fromAt, toAt, typed } = command;
  const refusal =
    whyUnknown(board, command) ??
    whyImpossible(board, command) ??
    whyEventShut(board.event, board.now) ??
    whyNotEligible(board, board.people.get(personId), serviceId, locationId) ??
    whyIncomplete(board.event, typed);
  if (refusal) return refusal;

  const replaceable = board
    .liveBookingsOf(personId)
    .filter(({ status }) => status !== 'offered')
    .map(({ id, slotId }) => ({ id, slot: board.slots.get(slotId) }))
    .filter(({ slot }) => slot.serviceId === serviceId && slot.startsAt > board.now)
    .filter(({ slot }) => command.replacesOnlyAt?.includes(slot.locationId) ?? true)
    .sort((one, other) => one.slot.startsAt - other.slot.startsAt);
  const { replacesBookingId = replaceable[0]?.id ?? null } = command;
  if (replacesBookingId !== null && !replaceable.some(({ id }) => id === replacesBookingId)) {
    return wrongField('replacesBookingId', "Must be the person's coming booking of this service", 'invalid_value');
  }

  const earlier = entryFor(board, personId, serviceId);
  if (earlier && (earlier.toAt === null || earlier.toAt > board.now)) {
    const same = earlier.locationId === locationId && earlier.fromAt === fromAt && earlier.toAt === toAt;
    return same ? { entryId: earlier.id } : new Refused('already_booked', { reason: 'waiting', entryId: earlier.id });
  }
  if (earlier) endEntry(board, earlier, 'lapsed');

  const entry = board.putEntry({
    ...blankEntry(board, personId, serviceId),
    locationId,
    fromAt,
    toAt,
    rank: ++board.ranks.last,
    replacesBookingId,
    ...typedIn(typed),
    consentVersionId: takeConsent(board, personId, command.staff),
  });
  board.note('waitlist.joined', entry, {});
  return { entryId: entry.id };
}

function whyImpossible(board: Board, { serviceId, locationId, fromAt, toAt }: Join): Refused | undefined {
  const service = board.services.find(serviceId);
  if (!service) return new Refused('not_found');
  if (
    locationId !== null &&
    !(board.locations.find(locationId) && (service.locationIds?.includes(locationId) ?? true))
  ) {
    return wrongField('locationId', 'Must be a location where this service is offered', 'invalid_value');
  }
  if (toAt !== null && toAt <= Math.max(board.now, fromAt ?? 0)) {
    return wrongField('to', 'Must be in the future, and after `from`', 'too_small');
  }
  return undefined;
}

export function blankEntry(board: Board, personId: string, serviceId: string): Entry {
  return {
    id: board.newId(),
    personId,
    serviceId,
    locationId: null,
    fromAt: null,
    toAt: null,
    rank: 0,
    status: 'waiting',
    replacesBookingId: null,
    displacedBookingId: null,
    bookingId: null,
    toldAt: null,
    createdAt: board.now,
    consentVersionId: null,
    phone: null,
    email: null,
    comment: null,
    answers: null,
  };
}

export function leave(board: Board, { entryId }: Leave): Verdict {
  const entry = board.entries.find(entryId);
  if (!entry) return new Refused('not_found');
  if (entry.status === 'served') return wrongState('served');
  const offer = offerOf(board, entry);
  if (offer) release(board, offer, 'declined');
  if (offer || entry.status === 'waiting') endEntry(board, entry, 'left');
  return { entryId };
}

export function reorder(board: Board, { entryIds, toFront }: Reorder): Verdict {
  const entries = [...new Set(entryIds)].map((id) => board.entries.find(id));
  if (!entries.every((entry) => entry?.status === 'waiting')) return new Refused('stale', { reason: 'queue_changed' });
  const waiting = entries as Entry[];
  if (toFront) board.ranks.first -= waiting.length;
  const ranks = waiting.map(({ rank }, index) => (toFront ? board.ranks.first + index : rank)).sort((a, b) => a - b);
  waiting.forEach((entry, index) => board.putEntry({ ...entry, rank: ranks[index]! }));
  board.note('waitlist.reordered', null, { entryIds });
  return {};
}
