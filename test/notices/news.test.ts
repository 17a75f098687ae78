import { expect, test } from 'vitest';
import { at, book, bookingsOf, waitFor } from '../seats/steps.ts';
import { anEvent, aPerson } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';
import { callsAskedFor, invitationOf, worldWithMail } from './steps.ts';

test.each([
  ['assign', ['Booked from the waitlist']],
  ['offer', ['A place is offered to you', 'The offer has ended']],
  ['notify', ['A place is free']],
])('in %s mode the person who waits hears of a freed place, at the address they typed', async (mode, titles) => {
  const { world, reader } = await worldWithMail();
  const event = await anEvent(world, { waitlist: { mode } });
  const [holder, waiter] = [await aPerson(world), await reader()];
  const booking = await book(holder, await event.slot());
  await world.admin.ok.patch(`/people/${waiter.id}`, { email: null });
  await waitFor(waiter, event, { email: waiter.email });
  await holder.ok.post(`/bookings/${booking.id}/cancel`);

  const [first] = await waiter.mails();
  expect(Boolean(first.invitation)).toBe(mode === 'assign');
  expect(first.text.includes('Accept by: 1 April, 14:00 GMT+3')).toBe(mode === 'offer');
  world.clock.advance('PT3H');
  expect(await waiter.titles()).toEqual(titles);
  expect(await waiter.ok.get('/me/notices/unread')).toEqual({ unread: titles.length });
});

test("a slot's new time reaches its people, and more capacity does not", async () => {
  const { world, reader } = await worldWithMail();
  const slot = await (await anEvent(world)).slot();
  const anna = await reader();
  await book(anna, slot);
  await world.settle();
  await world.admin.ok.patch(`/slots/${slot.id}`, { capacity: 3 });
  await world.admin.ok.patch(`/slots/${slot.id}`, { start: at('11:00'), end: at('11:30') });

  expect(await anna.titles()).toEqual(['You are booked', 'Your booking has changed']);
  const [before, after] = (await anna.mails()).map(invitationOf);
  expect(after).toMatchObject({
    uid: before.uid,
    sequence: before.sequence + 1,
    times: ['2027-04-05T08:00:00Z/2027-04-05T08:30:00Z'],
  });
});

test('each displaced person gets one message, also when the waitlist serves them in the same turn', async () => {
  const { world, reader } = await worldWithMail();
  const event = await anEvent(world);
  const slot = await event.slot({ capacity: 3 });
  await event.slot({ start: at('15:00', 1) });
  await event.slot({ start: at('15:00', 6) });
  const people = [await reader(), await reader(), await reader()];
  for (const person of people) await book(person, slot);
  await world.settle();
  await world.admin.ok.post(`/slots/${slot.id}/withdraw`, { reason: 'The doctor is ill' });

  const told = {};
  for (const person of people) {
    const [booked, news, ...more] = await person.mails();
    expect(more).toEqual([]);
    expect(news.text).toContain('Reason: The doctor is ill');
    const [before, after] = [booked, news].map(invitationOf);
    expect(after.uid).toBe(before.uid);
    expect(after.sequence).toBeGreaterThan(before.sequence);
    told[news.subject] = { person, ...after };
  }
  expect(told).toMatchObject({
    'Your time is cancelled, another is offered: Cardiologist, 1 April, 15:00': { method: 'CANCEL' },
    'You have a new time: Cardiologist, 6 April, 15:00': { method: 'REQUEST' },
    'Cancelled by the organiser: Cardiologist, 5 April, 10:00': { method: 'CANCEL' },
  });

  const { person, uid, sequence } = told['You have a new time: Cardiologist, 6 April, 15:00'];
  const next = (await bookingsOf(person)).find(({ status }) => status === 'confirmed');
  await person.ok.post(`/bookings/${next.id}/cancel`);
  expect(invitationOf((await person.mails())[2])).toMatchObject({ method: 'CANCEL', uid, sequence: sequence + 1 });
  const waiter = told['Cancelled by the organiser: Cardiologist, 5 April, 10:00'].person;
  expect((await waiter.titles()).at(-1)).toBe('Booked from the waitlist');
});

test('whoever mail cannot reach must be rung, once, and only about what others changed', async () => {
  const { world, smtp, reader } = await worldWithMail();
  const slot = await (await anEvent(world)).slot({ capacity: 5 });
  await reader({ email: 'shop@example.com' });
  const [none, shared, refused] = [
    await reader({ email: undefined }),
    await reader({ email: 'shop@example.com' }),
    await reader(),
  ];
  smtp.refusals.set(refused.email, 550);
  for (const person of [none, shared, refused, await reader()]) await book(person, slot);
  const leaver = await reader({ email: undefined });
  await leaver.ok.post(`/bookings/${(await book(leaver, slot)).id}/cancel`);
  expect(await callsAskedFor(world)).toEqual([]);

  await world.admin.ok.post(`/slots/${slot.id}/withdraw`);
  const expected = [none, shared, refused].map(({ id }) => [id, 'withdrawn_waiting']).sort();
  expect((await callsAskedFor(world)).sort()).toEqual(expected);
  const [news] = (await refused.ok.get('/me/notices')).items;
  await world.admin.ok.post(`/notices/${news.id}/resend`);
  expect((await callsAskedFor(world)).sort()).toEqual(expected);
});

test('with no mail server, notices are in the app and a change by staff asks for a call', async () => {
  const world = await startWorld();
  const slot = await (await anEvent(world)).slot();
  const [anna, boris] = [await aPerson(world, { email: 'anna@example.com' }), await aPerson(world)];
  const booking = await book(anna, slot);
  await world.admin.ok.post(`/bookings/${booking.id}/cancel`);

  expect(await callsAskedFor(world)).toEqual([[anna.id, 'cancelled']]);
  const first = await anna.ok.get('/me/notices?limit=1');
  expect(first.items).toMatchObject([{ subject: 'Запись отменена: Cardiologist, 5 апреля, 10:00', read: false }]);
  expect(await anna.ok.get(`/me/notices?language=en&cursor=${first.next}`)).toMatchObject({
    items: [{ kind: 'booked', read: true, link: { label: 'Open the booking', path: `/bookings/${booking.id}` } }],
    next: null,
  });
  expect((await boris.ok.get('/me/notices')).items).toEqual([]);
  await boris.ok.post('/me/notices/read', { upTo: first.items[0].id });
  expect(await anna.ok.get('/me/notices/unread')).toEqual({ unread: 1 });
  expect(await anna.ok.post('/me/notices/read', { upTo: first.items[0].id })).toEqual({ unread: 0 });
});

test('a withdrawn offer that is replaced at once is one message', async () => {
  const { world, reader } = await worldWithMail();
  const event = await anEvent(world, { waitlist: { mode: 'offer' } });
  const anna = await reader();
  await waitFor(anna, event);
  const slots = [await event.slot(), await event.slot({ start: at('12:00') })];
  for (const slot of slots) {
    await world.settle();
    await world.admin.ok.post(`/slots/${slot.id}/withdraw`);
  }
  expect(await anna.titles()).toEqual([
    'A place is offered to you',
    'A place is offered to you',
    'The offer is withdrawn',
  ]);
});
