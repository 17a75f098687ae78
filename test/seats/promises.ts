import { expect } from 'vitest';

// The promises, checked on a whole event with no code from the rules. Its one service with an eligibility list, the
// doctor, is also the one with a limit: one visit.

const live = (state) => state.bookings.filter(({ status }) => ['offered', 'held', 'confirmed'].includes(status));
const slotOf = (state, id) => state.slots.find((one) => one.id === id);
const clash = ([[start, end]], [[otherStart, otherEnd]]) => start < otherEnd && otherStart < end;

/** The slots that bind a person, as against those only kept for them. */
function commitments(state, personId) {
  const own = live(state).filter((one) => one.personId === personId && !one.replacesBookingId);
  return own.map((one) => ({ ...slotOf(state, one.slotId), booking: one }));
}

function withinRules(state, personId, places) {
  const times = [...places, ...state.elsewhere.filter((other) => other.personId === personId)].map(
    (place) => place.times,
  );
  const doctor = state.services.find(({ eligibility }) => eligibility);
  const doctors = places.filter(({ serviceId }) => serviceId === doctor.id).length;
  return (
    times.every((one, index) => times.slice(index + 1).every((other) => !clash(one, other))) &&
    places.length <= (state.event.maxPerPerson ?? Infinity) &&
    doctors <= (doctor.eligibility.personIds.includes(personId) ? 1 : 0)
  );
}

function couldTake(state, entry, place, now) {
  const wished = ({ serviceId, startsAt }) =>
    serviceId === entry.serviceId && startsAt >= (entry.fromAt ?? 0) && startsAt < (entry.toAt ?? Infinity);
  if (!wished(place) || place.withdrawn || place.startsAt <= now || now >= (state.event.closesAt ?? Infinity))
    return false;
  const own = commitments(state, entry.personId);
  const current = own.find((one) => one.booking.id === entry.replacesBookingId && one.serviceId === entry.serviceId);
  if (current && wished(current) && current.startsAt <= place.startsAt) return false;
  const fixed = current && (now >= current.startsAt || now > current.startsAt - (state.event.cancelCutoff ?? 0));
  if (fixed && current.booking.status === 'confirmed') return false;
  return withinRules(state, entry.personId, [...own.filter((one) => one !== current), place]);
}

export function checkPromises(before, { state, journal }, now) {
  for (const place of state.slots) {
    const taken = live(state).filter(({ slotId }) => slotId === place.id);
    expect(taken.length).toBe(place.taken);
    expect(taken.length).toBeLessThanOrEqual(place.withdrawn ? 0 : place.capacity);
    for (const one of taken) expect(one.times).toEqual(place.times);
  }
  for (const { id: personId } of state.people)
    expect(withinRules(state, personId, commitments(state, personId))).toBe(true);
  for (const one of state.bookings) {
    const paid = state.ledger
      .filter(({ bookingId }) => bookingId === one.id)
      .reduce((sum, line) => sum + line.amountMinor, 0);
    expect(one.paidMinor).toBe(paid);
    if (one.status === 'offered') expect(one.heldUntil).toBeLessThanOrEqual(state.event.closesAt ?? Infinity);
  }
  if (state.event.waitlistMode === 'notify') return;

  const waiting = state.entries.filter(({ status }) => status === 'waiting');
  const free = state.slots.filter((place) => place.taken < place.capacity);
  expect(waiting.filter((entry) => free.some((place) => couldTake(state, entry, place, now)))).toEqual([]);

  const given = journal.filter(
    ({ kind, actorId, data }) => /created|moved/.test(kind) && data.entryId && actorId === null,
  );
  for (const { data } of given) {
    const { rank } = state.entries.find(({ id }) => id === data.entryId);
    const passedOver = waiting.filter(
      (entry) =>
        entry.rank < rank &&
        before.entries.some(({ id, status }) => id === entry.id && status === 'waiting') &&
        // Only for someone whose own affairs stood still can the state after tell what they could take then.
        !journal.some(({ personId }) => personId === entry.personId) &&
        couldTake(state, entry, slotOf(state, data.slotId), now),
    );
    expect(passedOver).toEqual([]);
  }
}
