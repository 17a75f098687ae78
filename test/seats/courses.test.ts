import { expect, test } from 'vitest';
import { anEvent, somePeople, staffMember } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';
import { at, book, payCash, refusalOf, roubles, sumsOf, waitFor } from './steps.ts';

const lessons = (time, days = [5, 12, 19, 26]) =>
  days.map((day) => ({ start: at(`${time}:00`, day), end: at(`${time}:45`, day) }));

/** Four Mondays at ten. */
async function course(service = {}, capacity = 2) {
  const world = await startWorld();
  const event = await anEvent(world, { service, holdFor: 'P10D' });
  const slot = await event.slot({ dates: lessons(10), capacity });
  const [anna, boris] = await somePeople(world, 2);
  const mark = ({ id }, attendance, day, who = world.admin) =>
    who.post(`/bookings/${id}/attendance`, { attendance, start: day && at('10:00', day) });
  const marksOf = async ({ id }) =>
    (await world.admin.ok.get(`/bookings/${id}`)).meetings.map(({ attendance }) => attendance ?? '-').join(' ');
  return { world, event, slot, anna, boris, mark, marksOf };
}

test('each meeting has its own mark, and a skipped one is no no-show', async () => {
  const { world, slot, anna, mark, marksOf } = await course();
  const booking = await book(anna, slot);
  const skip = (day, more) => anna.post(`/bookings/${booking.id}/skip`, { start: at('10:00', day), ...more });
  await mark(booking, 'no_show', 5);
  world.clock.set(at('09:50', 12));
  expect((await mark(booking, 'arrived')).body.attendance).toBe('arrived');
  await skip(19);
  await skip(26);
  await skip(26, { skipped: false });
  await mark(booking, 'no_show', 19);
  expect(await marksOf(booking)).toBe('no_show arrived skipped -');
  expect([await refusalOf(skip(5)), await refusalOf(skip(6))]).toEqual(['409 too_late', '400 invalid_request']);
  expect(await refusalOf(mark(booking, 'arrived', 5, await staffMember(world, 'reception')))).toBe('403 forbidden');

  await world.admin.ok.patch(`/slots/${slot.id}`, { dates: lessons(10, [5, 12, 15, 19]) });
  expect(await marksOf(booking)).toBe('no_show arrived - skipped');
});

test.each([
  ['none', 0, undefined],
  ['full', 1, 'held, due 1001'],
  ['pro_rata', 1, 'held, discount 251, due 750'],
])('a course that has begun, with lateJoin %s', async (lateJoin, listed, bill) => {
  const { world, event, slot, anna } = await course({ price: roubles(1001), lateJoin });
  await book(anna, await event.slot({ serviceId: (await event.addService()).id }));
  world.clock.set(at('12:00', 5));
  expect((await anna.ok.get(`/events/${event.id}/slots`)).items).toHaveLength(listed);
  const offerings = (await anna.ok.get(`/events/${event.id}/offerings`)).items;
  expect(offerings.map(({ nextFreeAt }) => nextFreeAt)).toEqual(Array(listed).fill('2027-04-12T07:00:00.000Z'));
  const { body } = await anna.post('/bookings', { slotId: slot.id });
  if (!bill) return expect(body.code).toBe('too_late');
  expect([await sumsOf(world, body), body.heldUntil]).toEqual([bill, '2027-04-12T07:00:00.000Z']);
  expect((await anna.ok.get(`/bookings/${body.id}`)).meetings).toHaveLength(3);

  world.clock.set(at('10:00', 26));
  expect((await anna.ok.get(`/events/${event.id}/slots`)).items).toEqual([]);
});

test('the waitlist gives a place in a course that has begun, and a late price does not buy a whole one', async () => {
  const { world, event, slot, anna, boris } = await course({ price: roubles(4000), lateJoin: 'pro_rata' }, 1);
  const first = await book(anna, slot);
  await payCash(world, first, 4000);
  await waitFor(boris, event);
  world.clock.set(at('12:00', 12));
  await world.admin.ok.post(`/bookings/${first.id}/cancel`);
  const [late] = (await boris.ok.get('/me/bookings')).items;
  expect(await sumsOf(world, late)).toBe('held, discount 2000, due 2000');
  const whole = await event.slot({ dates: lessons(18, [20, 21, 22, 23]) });
  expect((await boris.post(`/bookings/${late.id}/move`, { slotId: whole.id })).body).toMatchObject({
    reason: 'dearer',
    differenceMinor: 200_000,
  });
});

test('money at the door of the first lesson gets the place if one is free, and not later', async () => {
  const { world, slot, anna, boris } = await course({ price: roubles(4000) });
  const holds = [await book(anna, slot), await book(boris, slot)];
  world.clock.set(at('10:05', 5));
  await payCash(world, holds[0], 4000);
  world.clock.set(at('10:45', 5));
  await payCash(world, holds[1], 4000);
  expect([await sumsOf(world, holds[0]), await sumsOf(world, holds[1])]).toEqual([
    'confirmed, paid 4000',
    'expired, paid 4000, owedBack 4000',
  ]);
});

test('a pupil who changes group keeps the lessons they were marked at', async () => {
  const { world, event, slot, anna, mark, marksOf } = await course({ lateJoin: 'full' });
  const evening = await event.slot({ dates: lessons(18) });
  const booking = await book(anna, slot);
  await mark(booking, 'arrived', 5);
  world.clock.set(at('12:00', 6));
  await world.admin.ok.post(`/bookings/${booking.id}/move`, { slotId: evening.id });
  await world.admin.ok.patch(`/slots/${evening.id}`, { dates: lessons(18, [5, 12, 19]) });
  expect(await marksOf(booking)).toBe('arrived - -');
});

test('a pupil whose payment is voided and whose hold then lapses comes back to the whole course', async () => {
  const { world, slot, anna, mark, marksOf } = await course({ price: roubles(4000), lateJoin: 'pro_rata' });
  const booking = await book(anna, slot);
  const payment = await payCash(world, booking, 4000);
  await mark(booking, 'arrived', 5);
  world.clock.set(at('12:00', 6));
  await world.admin.ok.post(`/payments/${payment.id}/void`, { reason: 'Another pupil paid' });
  world.clock.set(at('12:00', 13));
  await payCash(world, booking, 4000);
  expect([await sumsOf(world, booking), await marksOf(booking)]).toEqual(['confirmed, paid 4000', 'arrived - - -']);
});
