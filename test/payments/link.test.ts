import { expect, test } from 'vitest';
import { aPerson } from '../support/builders.ts';
import { aClub, PRICE } from './club.ts';

test('the link shows nothing personal, changes nothing, and hides the service of a sensitive event', async () => {
  const { world, provider, event, hold, anna, page, start } = await aClub('yookassa');
  const changes = () => world.db.selectFrom('journal').select('id').execute();
  const before = await changes();
  const shown = await page();
  expect(shown).toMatchObject({ state: 'held', service: 'Morning yoga', heldUntil: hold.heldUntil, code: hold.code });
  expect(JSON.stringify(shown)).not.toMatch(new RegExp(`Anna|Orlova|example.com|1234567|${anna.id}`));
  expect(await changes()).toEqual(before);
  expect(provider.calls).toEqual([]);

  await world.admin.ok.patch(`/events/${event.id}`, { sensitive: true });
  await start();
  expect(JSON.stringify([await page(), provider.calls])).not.toMatch(/yoga|Lipetsk/);
});

test('a free booking has no link', async () => {
  const { world, event, anna } = await aClub('yookassa');
  const free = await event.slot({ serviceId: (await event.addService()).id, start: '2027-04-06T10:00:00+03:00' });
  const { id } = await anna.ok.post('/bookings', { slotId: free.id });
  for (const unknown of [id, anna.id, 'nonsense']) expect((await world.nobody.get(`/pay/${unknown}`)).status).toBe(404);
});

test('the link works after the deadline for exactly as long as paying would give a place', async () => {
  const { world, clock, event, slot, hold, anna, page } = await aClub('yookassa');
  const state = async () => (await page()).state;
  clock.advance('PT24H');
  expect(await page()).toMatchObject({ state: 'lapsed', payable: true, bill: { dueMinor: PRICE } });

  async function goneWhile(person, slotId) {
    const { id } = await person.ok.post('/bookings', { slotId });
    expect(await state()).toBe('gone');
    expect((await world.nobody.post(`/pay/${hold.id}/attempts`)).body.reason).toBe('not_payable');
    await person.ok.post(`/bookings/${id}/cancel`);
    expect(await state()).toBe('lapsed');
  }
  await goneWhile(await aPerson(world), slot.id);
  await world.admin.ok.patch(`/events/${event.id}`, { eligibility: { personIds: [(await aPerson(world)).id] } });
  expect(await state()).toBe('gone');
  await world.admin.ok.patch(`/events/${event.id}`, { eligibility: null });
  await goneWhile(anna, (await event.slot({ start: '2027-04-05T10:15:00+03:00' })).id);
  await world.admin.ok.patch(`/events/${event.id}`, { maxPerPerson: 1 });
  await goneWhile(anna, (await event.slot({ start: '2027-04-06T10:00:00+03:00' })).id);
  await world.admin.ok.patch(`/events/${event.id}`, { closesAt: '2027-04-03T00:00:00Z' });
  expect(await state()).toBe('lapsed');
  clock.set('2027-04-03T00:00:00Z');
  expect(await state()).toBe('gone');
  await world.admin.ok.patch(`/events/${event.id}`, { closesAt: null });
  clock.set(slot.start);
  expect(await state()).toBe('gone');
});

test('the link offers no place that the waitlist is about to get, and shows a shifted slot as it is now', async () => {
  const { world, clock, event, slot, page, later } = await aClub('yookassa');
  const waiter = await aPerson(world);
  const entry = await waiter.ok.post('/waitlist', { serviceId: event.service.id });
  clock.advance('PT24H');
  expect(await page()).toMatchObject({ state: 'gone', payable: false });
  expect((await waiter.ok.get(`/waitlist/${entry.id}`)).status).toBe('waiting');

  await later('PT1S');
  const shifted = { start: '2027-04-06T07:00:00.000Z', end: '2027-04-06T08:00:00.000Z' };
  await world.admin.ok.patch(`/slots/${slot.id}`, { ...shifted, capacity: 2 });
  expect(await page()).toMatchObject({ state: 'lapsed', payable: true, dates: [shifted] });
});

test("an old link pays for the person's new hold on the slot, and a cancelled booking is never revived", async () => {
  const { world, provider, slot, anna, start, deliver, page, later, booking, lines } = await aClub('yookassa');
  await later('PT25H');
  const again = await anna.ok.post('/bookings', { slotId: slot.id });
  expect(await page()).toMatchObject({ state: 'held', heldUntil: again.heldUntil });
  const url = await start();
  await world.admin.ok.post(`/bookings/${again.id}/cancel`);
  expect(await page(again.id)).toMatchObject({ state: 'cancelled', payable: false });

  await deliver(provider.pay(url));
  expect(await booking(again.id)).toMatchObject({ status: 'cancelled', bill: { owedBackMinor: PRICE } });
  expect(await lines()).toEqual([]);
});

test('the link asks for nothing more after a move to a slot of the same price', async () => {
  const { event, anna, hold, paid, page } = await aClub('yookassa');
  await paid();
  const { id: slotId, start, end } = await event.slot({ start: '2027-04-06T10:00:00+03:00' });
  await anna.ok.post(`/bookings/${hold.id}/move`, { slotId });
  expect(await page()).toMatchObject({ state: 'confirmed', payable: false, dates: [{ start, end }] });
});

test('a link starts twenty payments an hour and no more', async () => {
  const { world, hold, start } = await aClub('yookassa', { account: { receipts: { vatCode: 1 } } });
  for (let count = 0; count < 20; count++) await start({ email: `payer${count}@example.com` });
  expect((await world.nobody.post(`/pay/${hold.id}/attempts`)).body).toMatchObject({ status: 429, limit: 20 });
  expect((await world.admin.post(`/pay/${hold.id}/attempts`)).status).toBe(201);
});
