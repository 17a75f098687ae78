import { describe, expect, test } from 'vitest';
import { byDay, chosen, nearest, opensAt, phaseOf, slotStateOf, statusOf } from '../../web/ui/visitor/rules.ts';

const at = (time) => `2027-04-05T${time}:00.000Z`;
const now = Date.parse(at('10:00'));

test.each([
  [{}, 'open'],
  [{ opensAt: at('10:01') }, 'not_open'],
  [{ opensAt: at('10:00') }, 'open'],
  [{ closesAt: at('10:01') }, 'open'],
  [{ closesAt: at('10:00') }, 'closed'],
  [{ lastDate: '2027-04-04' }, 'open'],
  [{ lastDate: '2027-04-03', closesAt: at('09:00') }, 'over'],
])('an event with %j is %s', (event, phase) => {
  expect(phaseOf(event, now)).toBe(phase);
});

test.each([
  [{}, 0],
  [{ opensAt: at('08:00') }, Date.parse(at('08:00'))],
  [{ opensAt: at('08:00'), opensBefore: 'PT1H30M' }, Date.parse(at('10:30'))],
  [{ opensAt: at('11:00'), opensBefore: 'PT1H30M' }, Date.parse(at('11:00'))],
])('with %j a noon slot opens at the later of the two times', (event, opens) => {
  expect(opensAt(event, { start: at('12:00') })).toBe(opens);
});

test.each([
  ['held', '10:01', 'held'],
  ['held', '10:00', 'expired'],
  ['offered', '10:00', 'expired'],
  ['confirmed', '09:00', 'confirmed'],
])('%s until %s shows as %s', (status, until, shown) => {
  expect(statusOf({ status, heldUntil: at(until) }, now)).toBe(shown);
});

describe('beside a booking of 10:00–11:45', () => {
  const period = (start, end) => ({ start: at(start), end: at(end) });
  const booking = { id: 'b', slotId: 'own', status: 'confirmed', dates: [period('10:00', '11:45')] };
  const slot = (start, end, more) => ({ id: 'other', free: 1, ...period(start, end), ...more });
  const around = { dates: [period('09:00', '10:00'), period('12:00', '13:00')] };

  test.each([
    ['its own slot', slot('10:00', '11:45', { id: 'own', free: 0 }), undefined, 'mine'],
    ['a slot within it', slot('11:00', '11:30'), undefined, 'overlap'],
    ['the same while it is being moved', slot('11:00', '11:30'), 'b', 'free'],
    ['a slot that starts as it ends', slot('11:45', '12:00'), undefined, 'free'],
    ['a course that meets before and after it', slot('09:00', '13:00', around), undefined, 'free'],
    ['a slot with no place', slot('12:00', '13:00', { free: 0 }), undefined, 'full'],
  ])('%s', (_name, candidate, movingId, kind) => {
    expect(slotStateOf(candidate, [booking], movingId).kind).toBe(kind);
  });
});

test('the nearest times lie on both sides of the lost one, in order', () => {
  const slots = ['07:00', '09:00', '10:20', '10:40', '13:00'].map((time) => ({ start: at(time) }));
  expect(nearest(slots, at('10:00'), 3)).toEqual(slots.slice(1, 4));
});

test("days are the location's own", () => {
  const slots = [{ start: at('13:59') }, { start: at('14:00') }];
  expect([...byDay(slots, 'Asia/Vladivostok').keys()]).toEqual(['2027-04-05', '2027-04-06']);
});

test('a step is skipped when one option is open to the person, unless the address names another', () => {
  const [open, alsoOpen, closed] = [{ id: 'a' }, { id: 'b' }, { id: 'c', ineligible: 'workplace' }];
  const all = [open, alsoOpen, closed];
  expect(chosen(all, all, undefined)).toBeUndefined();
  expect(chosen(all, [open, closed], undefined)).toBe(open);
  expect(chosen(all, [open, closed], 'c')).toBe(closed);
});
