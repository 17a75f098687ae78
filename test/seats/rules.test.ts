import { expect, test } from 'vitest';
import {
  booking,
  DAY,
  HOUR,
  MONDAY,
  NOTHING_TYPED,
  person,
  service,
  slot,
  stateOf,
  turn,
  verdictOf,
} from './memory.ts';

const TEN = MONDAY + 10 * HOUR;
const NOW = MONDAY - 3 * DAY;
const slots = [
  slot('ten', TEN),
  slot('half past ten', TEN + HOUR / 2, { serviceId: 'lab' }),
  slot('eleven', TEN + HOUR),
  slot('lab', TEN + 3 * HOUR, { serviceId: 'lab' }),
  slot('sunday', TEN + 6 * DAY),
  slot('next monday', TEN + 7 * DAY),
  slot('withdrawn', TEN + DAY, { withdrawn: true }),
];
const anna = (slotId, more) => booking('anna', slotId, more);
const answering = (answers) => anna('ten', { typed: { ...NOTHING_TYPED, answers } });
const asking = (question) => ({ event: { questions: [{ id: 'q', label: '?', required: false, ...question }] } });
const limitedTo = (eligibility, fields) => ({ event: { eligibility }, people: [person('anna', fields)] });
const elsewhere = (start) => ({
  elsewhere: [{ personId: 'anna', eventId: 'x', times: [[start, start + HOUR]], heldUntil: null }],
});
const paid = [service('doctor', { priceMinor: 100, currency: 'RUB' }), service('lab')];
const guests = { event: { audience: 'guests', maxHoldsPerPhone: 1 }, services: paid };
const guest = (id, holder) => person(id, { kind: 'guest', holder });

// prettier-ignore
test.each([
  ['a free place', {}, [anna('ten')], 'confirmed'],
  ['a taken place', {}, [booking('boris', 'ten'), anna('ten')], 'slot_full'],
  ['a taken place, added by staff', {}, [booking('boris', 'ten'), anna('ten', { staff: true, extraPlace: true })], 'confirmed'],
  ['the same slot twice', {}, [anna('ten'), anna('ten')], 'already_booked'],
  ['a withdrawn slot', {}, [anna('withdrawn')], 'slot_withdrawn'],
  ['a draft', { event: { status: 'draft' } }, [anna('ten')], 'not_found'],
  ['a draft, by staff', { event: { status: 'draft' } }, [anna('ten', { staff: true })], 'not_open'],
  ['an archived event', { event: { status: 'archived' } }, [anna('ten')], 'closed'],
  ['just before opening', { event: { opensAt: NOW + 1 } }, [anna('ten')], 'not_open'],
  ['at opening', { event: { opensAt: NOW } }, [anna('ten')], 'confirmed'],
  ['just before closing', { event: { closesAt: NOW + 1 } }, [anna('ten')], 'confirmed'],
  ['at closing', { event: { closesAt: NOW } }, [anna('ten')], 'closed'],
  ['after closing, overridden', { event: { closesAt: NOW } }, [anna('ten', { staff: true, override: true })], 'confirmed'],
  ["before the slot's own opening", { event: { opensBefore: TEN - NOW - 1 } }, [anna('ten')], 'not_open'],
  ["at the slot's own opening", { event: { opensBefore: TEN - NOW } }, [anna('ten')], 'confirmed'],
  ['at the start', { now: TEN }, [anna('ten')], 'too_late started'],
  ['a walk-in after the start', { now: TEN }, [anna('ten', { staff: true, override: true })], 'confirmed'],
  ['a walk-in after the end', { now: TEN + HOUR }, [anna('ten', { staff: true, override: true })], 'too_late started'],
  ['an overlap', {}, [anna('ten'), anna('half past ten')], 'overlap'],
  ['back to back', {}, [anna('ten'), anna('eleven')], 'confirmed'],
  ['an overlap in another event', elsewhere(TEN + HOUR - 1), [anna('ten')], 'overlap'],
  ['back to back with another event', elsewhere(TEN - HOUR), [anna('ten')], 'confirmed'],
  ["the event's limit", { event: { maxPerPerson: 1 } }, [anna('ten'), anna('lab')], 'limit_reached event'],
  ["the service's limit", { services: [service('doctor', { maxPerPerson: 1 })] }, [anna('ten'), anna('eleven')], 'limit_reached service'],
  ["another service's bookings", { services: [service('doctor', { maxPerPerson: 1 }), service('lab')] }, [anna('lab'), anna('ten')], 'confirmed'],
  ['a weekly limit, on Sunday', { event: { maxPerPerson: 1, limitPeriod: 'week' } }, [anna('ten'), anna('sunday')], 'limit_reached event'],
  ['a weekly limit, next Monday', { event: { maxPerPerson: 1, limitPeriod: 'week' } }, [anna('sunday'), anna('next monday')], 'confirmed'],
  ['a sub-department', limitedTo({ departmentIds: ['plant'] }, { departmentIds: ['plant', 'shop'] }), [anna('ten')], 'confirmed'],
  ['another department', limitedTo({ departmentIds: ['plant'] }, { departmentIds: ['office'] }), [anna('ten')], 'not_eligible department'],
  ['one list of two', limitedTo({ departmentIds: ['plant'], workplaceIds: ['lipetsk'] }, { departmentIds: ['plant'] }), [anna('ten')], 'not_eligible workplace'],
  ['a person named', limitedTo({ departmentIds: ['plant'], personIds: ['anna'] }), [anna('ten')], 'confirmed'],
  ['named at one level only', { ...limitedTo({ personIds: ['anna'] }), locations: [{ id: 'here', eligibility: { workplaceIds: ['x'] } }] }, [anna('ten')], 'not_eligible workplace'],
  ['a service for others', { services: [service('doctor', { eligibility: { personIds: ['boris'] } })] }, [anna('ten')], 'not_eligible not_listed'],
  ['someone who has left', { people: [person('anna', { active: false })] }, [anna('ten', { staff: true })], 'not_eligible inactive'],
  ["an outsider at a members' event", { people: [person('anna', { kind: 'verified' })] }, [anna('ten')], 'not_eligible audience'],
  ["another team's guest", { ...guests, people: [person('anna', { kind: 'guest', teamId: 'other' })] }, [anna('ten')], 'not_eligible audience'],
  ['no consent', { event: { consentVersionId: 'v2' } }, [anna('ten')], 'consent_required'],
  ['a required question left out', asking({ kind: 'text', required: true }), [answering({ q: '' })], 'invalid_request answers.q'],
  ['no as a required answer', asking({ kind: 'yes_no', required: true }), [answering({ q: false })], 'confirmed'],
  ['text for yes or no', asking({ kind: 'yes_no' }), [answering({ q: 'yes' })], 'invalid_request answers.q'],
  ['a choice that is not offered', asking({ kind: 'choice', options: ['S'] }), [answering({ q: 'M' })], 'invalid_request answers.q'],
  ['an answer to no question', {}, [answering({ q: 'M' })], 'invalid_request answers.q'],
  ['a price', { services: paid }, [anna('ten')], 'held'],
  ['a second hold on one phone', { ...guests, people: [guest('anna', '+7'), guest('boris', '+7')] }, [booking('boris', 'eleven'), anna('ten')], 'limit_reached holds'],
  ['a hold on that phone in another event', { ...guests, people: [guest('anna', '+7')], holds: [{ id: 'x', holder: '+7' }] }, [anna('ten')], 'limit_reached holds'],
  ['a second hold on another phone', { ...guests, people: [guest('anna', '+7'), guest('boris', '+8')] }, [booking('boris', 'eleven'), anna('ten')], 'held'],
])('booking: %s', (_name, { now = NOW, ...given }, commands, expected) => {
  expect(verdictOf(turn(stateOf({ slots, ...given }), commands, now).outcomes.at(-1))).toBe(expected);
});

const cutoff = { event: { cancelCutoff: 2 * HOUR } };
const dearerLab = { services: [service('doctor'), service('lab', { priceMinor: 100, currency: 'RUB' })] };

// prettier-ignore
test.each([
  ['cancel at the cut-off', cutoff, TEN - 2 * HOUR, { kind: 'cancel' }, 'cancelled'],
  ['cancel past the cut-off', cutoff, TEN - 2 * HOUR + 1, { kind: 'cancel' }, 'too_late cutoff'],
  ['cancel at the start', {}, TEN, { kind: 'cancel' }, 'too_late started'],
  ['staff cancel past the cut-off', cutoff, TEN - 1, { kind: 'cancel', staff: true }, 'cancelled'],
  ['release what is confirmed', {}, NOW, { kind: 'cancel', staff: true, onlyUnpaid: true }, 'wrong_state confirmed'],
  ['cancel after closing', { event: { closesAt: NOW + 1 } }, NOW + 1, { kind: 'cancel' }, 'cancelled'],
  ['move past the cut-off', cutoff, TEN - HOUR, { kind: 'move', slotId: 'sunday' }, 'too_late cutoff'],
  ['staff move past the cut-off', cutoff, TEN - HOUR, { kind: 'move', slotId: 'sunday', staff: true }, 'confirmed'],
  ['move after closing', { event: { closesAt: NOW + 1 } }, NOW + 1, { kind: 'move', slotId: 'sunday' }, 'closed'],
  ['move to a withdrawn slot', {}, NOW, { kind: 'move', slotId: 'withdrawn', staff: true }, 'slot_withdrawn'],
  ['move to a service for others', { services: [service('doctor'), service('lab', { eligibility: { personIds: ['boris'] } })] }, NOW, { kind: 'move', slotId: 'lab' }, 'not_eligible not_listed'],
  ['move to a dearer service', dearerLab, NOW, { kind: 'move', slotId: 'lab' }, 'forbidden dearer'],
  ['staff move to a dearer service', dearerLab, NOW, { kind: 'move', slotId: 'lab', staff: true }, 'confirmed'],
])('changing a booking: %s', (_name, given, now, command, expected) => {
  const { state, outcomes } = turn(stateOf({ slots, ...given }), [anna('ten')], NOW);
  expect(verdictOf(turn(state, [{ ...command, bookingId: outcomes[0].booking.id }], now).outcomes[0])).toBe(expected);
});

test.each([
  ['before it starts', TEN - 1, 'cancelled'],
  ['once it has begun', TEN, 'confirmed'],
  ['between its meetings', TEN + DAY, 'confirmed'],
])('forgetting a person who has a course, %s', (_name, now, expected) => {
  const times = [TEN, TEN + 7 * DAY].map((start) => [start, start + HOUR]);
  const course = slot('course', TEN, { times, endsAt: times[1][1] });
  const { state } = turn(stateOf({ slots: [course] }), [anna('course')], NOW);
  const [{ status }] = turn(state, [{ kind: 'forget', personIds: ['anna'] }], now).state.bookings;
  expect(status).toBe(expected);
});
