import { expect, test } from 'vitest';
import { remindOfShortHolds } from '../../src/notices/reminders.ts';
import { at, book } from '../seats/steps.ts';
import { anEvent } from '../support/builders.ts';
import { invitationOf, readCalendar, worldWithMail } from './steps.ts';

test('a booking, its move and its cancellation are one calendar entry that updates in place', async () => {
  const { world, reader } = await worldWithMail({ env: { BASE_URL: 'https://example.com/booking' } });
  const event = await anEvent(world, {
    location: { name: 'Berlin', address: 'Invalidenstraße 1; Haus B', timeZone: 'Europe/Berlin' },
    service: { preparation: 'Do not eat <b>anything</b>.\nДаже яблоки, даже очень маленькие и совсем зелёные.' },
  });
  const room = await world.admin.ok.post('/resources', { name: 'Room 101', kind: 'room', locationName: 'Berlin' });
  const first = await event.slot({ start: '2027-04-05T10:00:00+02:00', resourceIds: [room.id] });
  const second = await event.slot({ start: '2027-04-06T15:00:00+02:00' });
  const anna = await reader();
  const booking = await book(anna, first);
  await anna.ok.post(`/bookings/${booking.id}/move`, { slotId: second.id });
  await anna.ok.post(`/bookings/${booking.id}/cancel`);

  const [booked, moved, cancelled, ...more] = await anna.mails();
  expect(more).toEqual([]);
  expect(booked.subject).toBe('You are booked: Cardiologist, 5 April, 10:00');
  for (const words of [
    '10:00–10:30',
    'Berlin, Invalidenstraße 1; Haus B',
    'Room 101',
    `https://example.com/booking/bookings/${booking.id}`,
  ]) {
    expect(booked.text).toContain(words);
    expect(booked.html).toContain(words);
  }
  expect(booked.html).toContain('Do not eat &lt;b&gt;anything');
  expect(moved.text).toMatch(/When: .*6 April 2027, 15:00.*\nWas: .*5 April 2027, 10:00/);

  const invitations = [booked, moved, cancelled].map(invitationOf);
  const same = {
    uid: invitations[0].uid,
    organizer: 'mailto:booking@example.com',
    attendees: [`mailto:${anna.email}`],
  };
  expect(invitations).toMatchObject([
    { ...same, method: 'REQUEST', status: 'CONFIRMED', times: ['2027-04-05T08:00:00Z/2027-04-05T08:30:00Z'] },
    { ...same, method: 'REQUEST', status: 'CONFIRMED', times: ['2027-04-06T13:00:00Z/2027-04-06T13:30:00Z'] },
    { ...same, method: 'CANCEL', status: 'CANCELLED' },
  ]);
  expect(invitations[1].sequence).toBeGreaterThan(invitations[0].sequence);
  expect(invitations[2].sequence).toBeGreaterThan(invitations[1].sequence);
  expect(invitations[0].location).toBe('Berlin, Invalidenstraße 1; Haus B, Room 101');
  expect(invitations[0].description).toContain('\nДаже яблоки, даже очень маленькие и совсем зелёные.');
  expect(Math.max(...booked.invitation.split('\r\n').map((line) => Buffer.byteLength(line)))).toBeLessThanOrEqual(75);
  expect(cancelled.raw).toContain('text/calendar; charset=utf-8; method=CANCEL');
});

test('two people in one class each get a message in their own language that names nobody else', async () => {
  const { world, reader } = await worldWithMail();
  const slot = await (await anEvent(world)).slot({ capacity: 2 });
  const [anna, boris] = [await reader({ name: 'Anna Ivanova' }), await reader({ name: 'Boris Petrov' })];
  await boris.ok.patch('/me', { language: 'ru' });
  await book(anna, slot);
  await book(boris, slot);

  expect((await boris.mails())[0].subject).toBe('Вы записаны: Cardiologist, 5 апреля, 10:00');
  for (const [person, other] of [
    [anna, boris],
    [boris, anna],
  ]) {
    const [mail] = await person.mails();
    expect(mail.recipients).toEqual([person.email]);
    const everything = [mail.raw, mail.text, mail.html, mail.invitation].join().replaceAll('\r\n ', '');
    for (const detail of [other.name, other.email, other.id]) expect(everything).not.toContain(detail);
  }
});

test("a mail's one link gives no power, and after a move leads to the one current booking", async () => {
  const { world, reader } = await worldWithMail();
  const event = await anEvent(world);
  const [first, second] = [await event.slot(), await event.slot({ start: at('12:00') })];
  const anna = await reader();
  const booking = await book(anna, first);
  const [mail] = await anna.mails();
  await anna.ok.post(`/bookings/${booking.id}/move`, { slotId: second.id });

  const links = new Set([mail.text, mail.html].flatMap((body) => body.match(/https?:[^\s"]+/g)));
  expect([...links]).toEqual([`${world.url}/bookings/${booking.id}`]);

  expect((await world.nobody.post(`/bookings/${booking.id}/cancel`)).status).toBe(401);
  expect(await anna.ok.get(`/bookings/${booking.id}`)).toMatchObject({ status: 'confirmed', slotId: second.id });
});

test("a typed address gets its booking's mail whoever else gave it, and one that the roster shares gets none", async () => {
  const { world, smtp, reader } = await worldWithMail();
  const event = await anEvent(world, { audience: 'guests' });
  const slot = await event.slot({ capacity: 20 });
  const guest = async (name, phone, email) =>
    world.as((await world.nobody.ok.post(`/events/${event.id}/guests`, { name, phone, email })).token);
  const owner = await reader({ email: 'owner@example.com' });
  await reader({ email: 'shop@example.com' });

  const inShop = await reader({ email: 'Shop@example.com' });
  await book(inShop, slot);
  await book(await guest('Boris', '+79001110001', 'owner@example.com'), slot);
  await book(await reader({ email: undefined }), slot, { email: 'family@example.com' });
  await book(await reader({ email: undefined }), slot, { email: 'family@example.com' });
  await book(await reader({ email: 'work@example.com' }), slot, { email: 'r&d@example.com' });
  await book(await reader({ email: 'shop@example.com' }), slot, { email: 'Иван@Почта.рф' });
  const booking = await book(owner, slot);

  expect((await owner.mails()).filter(({ text }) => text.includes(booking.id))).toHaveLength(1);
  expect(smtp.mails.flatMap((mail) => mail.recipients).sort()).toEqual([
    'family@example.com',
    'family@example.com',
    'owner@example.com',
    'owner@example.com',
    'r&d@example.com',
    'иван@почта.рф',
  ]);
  expect([await inShop.ok.get('/me'), await owner.ok.get('/me')]).toMatchObject([
    { emailShared: true },
    { emailShared: false },
  ]);
});

test('of a sensitive event, only the app names the service', async () => {
  const { world, reader } = await worldWithMail();
  const event = await anEvent(world, {
    sensitive: true,
    service: { name: 'Oncologist', preparation: 'Bring the oncology card' },
  });
  const doctor = await world.admin.ok.post('/resources', { name: 'Dr Oncova' });
  const room = await world.admin.ok.post('/resources', { name: 'Oncology', kind: 'room', locationName: 'Lipetsk' });
  const slot = await event.slot({ resourceIds: [doctor.id, room.id] });
  const anna = await reader();
  await book(anna, slot);
  const { url } = await anna.ok.post('/me/calendar-feed');
  const feed = await world.nobody.ok.get(url.split('/api/v1')[1]);
  await world.admin.ok.post(`/slots/${slot.id}/withdraw`, { reason: 'The oncologist is ill' });

  const mails = await anna.mails();
  expect(mails.map(({ subject }) => subject)).toEqual([
    'You are booked: Health week, 5 April, 10:00',
    'Cancelled by the organiser: Health week, 5 April, 10:00',
  ]);
  const outside = [...mails.flatMap((mail) => [mail.text, mail.html, mail.invitation]), feed];
  expect(outside.join().replaceAll('\r\n ', '')).not.toMatch(/onco/i);
  expect(readCalendar(feed).entries).toMatchObject([{ summary: 'Health week' }]);
  expect((await anna.ok.get('/me/notices')).items[0].details).toContainEqual({
    label: 'Reason',
    value: 'The oncologist is ill',
  });
});

test('a hold brings its payment link, one reminder and one notice after; a paid course is in the calendar whole', async () => {
  const { world, reader } = await worldWithMail();
  const event = await anEvent(world, { service: { name: 'Yoga', price: { amountMinor: 480_000, currency: 'RUB' } } });
  const dates = [
    { start: at('08:00', 5), end: at('09:00', 5) },
    { start: at('08:00', 7), end: at('09:00', 7) },
    { start: at('18:00', 10), end: at('20:00', 10) },
  ];
  const course = await event.slot({ dates, capacity: 2 });
  const [payer, idler] = [await reader(), await reader()];
  const paid = await book(payer, course);
  const unpaid = await book(idler, course);

  const [held] = await idler.mails();
  expect(held.text).toContain('To pay: ₽4,800\nPay by: 2 April, 12:00 GMT+3');
  expect(held.text).toContain(`Pay: ${world.url}/pay/${unpaid.id}`);
  expect(invitationOf(held).status).toBe('TENTATIVE');
  await world.admin.ok.post(`/bookings/${paid.id}/payments`, { amountMinor: 480_000, currency: 'RUB', method: 'cash' });
  for (const step of ['PT20H', 'PT90M', 'PT1H', 'PT2H', 'PT1H']) {
    world.clock.advance(step);
    await world.settle();
  }

  expect(await idler.titles()).toEqual(['Your place is held', 'Your hold ends soon', 'Your hold has ended']);
  expect(invitationOf((await idler.mails())[2]).method).toBe('CANCEL');
  expect(await payer.titles()).toEqual(['Your place is held', 'Paid and confirmed']);
  expect(invitationOf((await payer.mails())[1])).toMatchObject({
    status: 'CONFIRMED',
    times: [
      '2027-04-05T05:00:00Z/2027-04-05T06:00:00Z',
      '2027-04-07T05:00:00Z/2027-04-07T06:00:00Z',
      '2027-04-10T15:00:00Z/2027-04-10T17:00:00Z',
    ],
  });

  expect((await payer.ok.get('/me/notices')).items[1].details).toContainEqual({ label: 'To pay', value: '₽4,800' });

  world.clock.set(at('09:00', 6));
  expect((await payer.mails()).slice(2).map(({ subject }) => subject)).toEqual(['Reminder: Yoga, 7 April, 08:00']);
});

test('a hold of two seconds gets its one reminder between the usual runs', async () => {
  const { world, reader } = await worldWithMail();
  const event = await anEvent(world, { holdFor: 'PT2S', service: { price: { amountMinor: 100, currency: 'RUB' } } });
  const person = await reader();
  await book(person, await event.slot());
  await world.settle();
  world.clock.advance('PT1S');
  for (let looks = 0; looks < 2; looks++) await remindOfShortHolds(world.app.platform, []);
  expect((await person.ok.get('/me/notices')).items.map(({ kind }) => kind)).toEqual(['hold_reminder', 'held']);
});
