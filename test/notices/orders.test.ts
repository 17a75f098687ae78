import { expect, test } from 'vitest';
import { at, book, dependantsOf, itemsFor, payCash, roubles } from '../seats/steps.ts';
import { anEvent, aPerson } from '../support/builders.ts';
import { invitationOf, invitationsOf, readCalendar, worldWithMail } from './steps.ts';

async function theatre({ price = roubles(1200), ...fields } = {}) {
  const { world, reader } = await worldWithMail();
  const event = await anEvent(world, { attendees: 'family', service: { name: 'Hamlet', price }, ...fields });
  const slot = await event.slot({ capacity: 3 });
  const anna = await reader({ name: 'Anna' });
  const [masha, petya] = await dependantsOf(anna, 'Masha', 'Petya');
  let read = 0;
  /** What has come since the last look. */
  const news = async () => (await anna.mails()).slice(read).map((mail) => (read++, mail));
  const order = (items = itemsFor(slot, anna, masha, petya)) => anna.ok.post('/orders', { items });
  return { world, event, slot, anna, masha, petya, news, order };
}
const titleOf = ({ subject }) => subject.split(':')[0];

test('an order is told once at each step, with its people, its bill and one link', async () => {
  const { world, anna, news, order } = await theatre();
  const placed = await order();
  const [held, ...more] = await news();
  expect([held.subject, more]).toEqual(['Your places are held: Hamlet, 5 April, 10:00', []]);
  expect(held.text).toMatch(/To pay: ₽3,600\n.*\nWho: Anna, Masha, Petya/);
  expect(held.text.match(/http\S+/g)).toEqual([expect.stringContaining(`/pay/${placed.id}`)]);
  expect(invitationsOf(held).map(({ uid, summary }) => [uid.split('@')[0], summary])).toEqual(
    ['', 'Masha: ', 'Petya: '].map((who, index) => [placed.bookings[index].id, `${who}Hamlet — Health week`]),
  );

  await payCash(world, placed, 1200);
  world.clock.advance('PT22H');
  expect(await news()).toMatchObject([
    { text: expect.stringContaining('Total: ₽3,600\nPaid: ₽1,200\nTo pay: ₽2,400') },
  ]);
  world.clock.advance('PT3H');
  expect((await news()).map(titleOf)).toEqual(['Your hold has ended']);
  await payCash(world, placed, 2400);
  expect((await news()).map(titleOf)).toEqual(['Paid and confirmed']);
  world.clock.set(at('10:30', 4));
  expect(await news()).toMatchObject([{ text: expect.stringContaining('Who: Anna, Masha, Petya') }]);
  await anna.ok.post(`/bookings/${placed.bookings[1].id}/cancel`);
  expect(await news()).toMatchObject([{ text: expect.stringContaining('Who: Masha\n') }]);
  expect((await anna.ok.get('/me/notices?language=ru')).items).toHaveLength(6);
});

test("the owner's own place is named when it leaves a family's order, and the rest are said to stay", async () => {
  const { anna, news, order } = await theatre({ price: null });
  const { id } = await order();
  await news();
  await anna.ok.post(`/bookings/${id}/cancel`);
  expect((await news())[0].text).toMatch(/other places of your order are kept.*Who: Anna\n/s);
  await anna.ok.post(`/orders/${id}/cancel`);
  expect((await news())[0].text).not.toContain('are kept');
});

test('an order at two times has one bill and one link, and a sensitive one names no service', async () => {
  const { event, slot, masha, petya, news, order } = await theatre({ sensitive: true });
  await order([...itemsFor(slot, masha), ...itemsFor(await event.slot({ start: at('12:00') }), petya)]);
  const [{ subject, text, invitations }, ...more] = await news();
  expect([text.match(/To pay.*|Who.*|http/g), more]).toEqual([
    ['To pay: ₽2,400', 'Who: Masha', 'Who: Petya', 'http'],
    [],
  ]);
  expect([subject, text, ...invitations].join()).not.toContain('Hamlet');
});

test("the owner hears once of the children's places, and has them in the feed", async () => {
  const { world, event, slot, anna, masha, petya, news, order } = await theatre({ price: null });
  await order(itemsFor(slot, masha, petya));
  await news();
  await world.admin.ok.post(`/events/${event.id}/messages`, { subject: 'Coats', text: 'Leave them downstairs.' });
  await world.admin.ok.patch(`/locations/${event.location.id}`, { address: '2 Theatre Square' });
  expect((await news()).map(titleOf)).toEqual(['Coats', 'A new address']);
  const { url } = await anna.ok.post('/me/calendar-feed');
  const { entries } = readCalendar((await world.app.platform.server.inject(new URL(url).pathname)).body);
  expect(entries.map(({ summary, sequence }) => `${summary[0]}${sequence}`).sort()).toEqual(['M1', 'P1']);
});

test('a paid family whose time is withdrawn hears once of the new time, and that their money pays for it', async () => {
  const { world, event, slot, news, order } = await theatre();
  await payCash(world, await order(), 3600);
  const before = invitationsOf((await news()).at(-1));
  await event.slot({ start: at('12:00'), capacity: 3 });
  await world.admin.ok.post(`/slots/${slot.id}/withdraw`, { reason: 'Flood' });
  const [mail, ...more] = await news();
  expect([titleOf(mail), more]).toEqual(['You have a new time', []]);
  expect(mail.text).toMatch(/From money owed back: ₽3,600\nWho: Anna, Masha, Petya/);
  expect(invitationsOf(mail)).toMatchObject(before.map(({ uid }) => ({ uid, status: 'CONFIRMED' })));
});

test('whoever loses a paid place is told what is owed back', async () => {
  const { world, slot, anna, news, order } = await theatre();
  const made = await order();
  await payCash(world, made, 3600);
  await news();
  await anna.ok.post(`/bookings/${made.bookings[2].id}/cancel`);
  expect((await news())[0].text).toContain('Owed back to you: ₽1,200');
  await world.admin.ok.post(`/slots/${slot.id}/withdraw`);
  expect((await news())[0].text.match(/Owed back to you: .*/g)).toEqual(['Owed back to you: ₽3,600']);
});

test('late money, its refund and what it pays for instead are each told', async () => {
  const { world, event, slot, anna, news, order } = await theatre();
  const lapsed = await order();
  world.clock.advance('P1DT1H');
  await book(await aPerson(world), slot);
  await news();
  const payment = await payCash(world, lapsed, 3600);
  expect(await news()).toMatchObject([
    { text: expect.stringMatching(/not given you a place[^]*Amount: ₽3,600/), invitations: [] },
  ]);
  await world.admin.ok.post(`/bookings/${lapsed.id}/refunds`, { paymentId: payment.id, amountMinor: 300_000 });
  expect(await news()).toMatchObject([{ text: expect.stringMatching(/has been refunded[^]*Amount: ₽3,000/) }]);

  await book(anna, await event.slot({ start: at('12:00') }));
  expect(await news()).toMatchObject([{ text: expect.stringContaining('From money owed back: ₽600\nTo pay: ₽600') }]);
});

test('a voided payment is told once, with the new deadline and without the reason', async () => {
  const { world, news, order } = await theatre();
  const payment = await payCash(world, await order(), 3600);
  await news();
  world.clock.advance('PT1H');
  await world.admin.ok.post(`/payments/${payment.id}/void`, { reason: 'It was Boris' });
  const [mail, ...more] = await news();
  expect([titleOf(mail), more]).toEqual(['A payment is cancelled, please pay', []]);
  expect(mail.text).toContain('To pay: ₽3,600\nPay by: 2 April, 13:00');
  expect(mail.text).not.toContain('Boris');
  expect(invitationsOf(mail)).toMatchObject(Array(3).fill({ status: 'TENTATIVE', sequence: 2 }));
});

test('a late joiner has only their own meetings, and no reminder of one they will miss', async () => {
  const { world, reader } = await worldWithMail();
  const event = await anEvent(world, { reminders: ['PT2H'], service: { lateJoin: 'full' } });
  const slot = await event.slot({
    dates: [5, 12, 19].map((day) => ({ start: at('10:00', day), end: at('11:00', day) })),
  });
  world.clock.set(at('10:00', 6));
  const anna = await reader();
  const { id } = await book(anna, slot);
  const [booked] = await anna.mails();
  expect([booked.subject, invitationOf(booked).times.length]).toEqual([expect.stringContaining('12 April'), 2]);

  await anna.ok.post(`/bookings/${id}/skip`, { start: at('10:00', 12) });
  for (const day of [12, 19]) {
    world.clock.set(at('08:30', day));
    await world.settle();
  }
  expect((await anna.mails()).slice(1)).toMatchObject([
    {
      subject: 'Reminder: Cardiologist, 19 April, 10:00',
      text: expect.stringContaining('If you will miss this meeting'),
    },
  ]);
});
