import { expect, test } from 'vitest';
import { at, book } from '../seats/steps.ts';
import { anEvent, aPerson, staffMember } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';
import { callsAskedFor, readCalendar, worldWithMail } from './steps.ts';

test('an organiser writes to a slot, a day or the event, and a role at one location reaches only its own', async () => {
  const { world, smtp, reader } = await worldWithMail();
  const event = await anEvent(world);
  const east = await event.addLocation({ timeZone: 'Asia/Vladivostok' });
  const morning = await event.slot({ capacity: 2 });
  const course = await event.slot({ dates: [2, 5].map((day) => ({ start: at('12:00', day), end: at('13:00', day) })) });
  const nextDayThere = await event.slot({ start: at('23:00'), locationId: east.id });
  const [anna, boris, vera, gone] = [
    await reader(),
    await reader(),
    await reader({ email: undefined }),
    await reader(),
  ];
  await gone.ok.post(`/bookings/${(await book(gone, morning)).id}/cancel`);
  await book(anna, morning);
  await book(anna, await event.slot({ start: at('16:00') }));
  await book(boris, course);
  await book(vera, nextDayThere);
  await world.settle();

  const path = `/events/${event.id}/messages`;
  const local = await staffMember(world, 'moderator', { locationId: east.id });
  const count = async (who, query) => (await who.ok.get(`${path}/recipients?${query}`)).recipients;
  expect([
    await count(world.admin, ''),
    await count(world.admin, `slotId=${morning.id}`),
    await count(world.admin, 'day=2027-04-06'),
    await count(local, ''),
  ]).toEqual([3, 1, 1, 1]);
  expect((await local.get(`${path}/recipients?slotId=${morning.id}`)).status).toBe(400);

  const message = { subject: 'Entrance closed', text: 'Use the <side> door.\n\nThank you.' };
  expect(await world.admin.ok.post(path, { ...message, day: '2027-04-05' })).toMatchObject({ recipients: 2 });
  await world.settle();
  const mails = smtp.mails.filter(({ subject }) => subject === message.subject);
  expect(mails.flatMap((mail) => mail.recipients).sort()).toEqual([anna.email, boris.email].sort());
  expect(mails[0].html).toContain('Use the &lt;side&gt; door.');
  expect((await world.admin.post(path, { ...message, day: '2027-04-20' })).body.reason).toBe('no_recipients');

  await local.ok.post(path, { ...message, callUnreachable: true });
  expect(await callsAskedFor(world)).toEqual([[vera.id, 'message']]);
  expect((await local.ok.get(`/events/${event.id}/notices`)).items).toMatchObject([
    { personId: vera.id, topic: 'Entrance closed', deliveries: [{ state: 'no_address' }] },
    { personId: vera.id, kind: 'booked' },
  ]);
  const found = await world.admin.ok.get(`/events/${event.id}/notices?state=sent&search=${boris.name.toUpperCase()}`);
  expect(found.items.map(({ kind }) => kind)).toEqual(['message', 'booked']);
  expect((await local.post(`/notices/${found.items[0].id}/resend`)).status).toBe(404);
});

test('a test message says what the mail server answered', async () => {
  const { world, smtp } = await worldWithMail();
  smtp.refusals.set('gone@example.com', 550);
  expect(await world.admin.ok.post('/mail/test', { to: 'me@example.com' })).toEqual({ outcome: 'sent' });
  expect(smtp.mails).toMatchObject([{ subject: 'Test message from Slotkeeper', recipients: ['me@example.com'] }]);
  expect(await world.admin.ok.post('/mail/test', { to: 'gone@example.com' })).toEqual({
    outcome: 'refused',
    error: 'EENVELOPE 550',
  });
});

test("a calendar feed lists a person's own live bookings until it is replaced or revoked", async () => {
  const world = await startWorld();
  const event = await anEvent(world);
  const [anna, boris] = [await aPerson(world), await aPerson(world)];
  await book(anna, await event.slot());
  await anna.ok.post(`/bookings/${(await book(anna, await event.slot({ start: at('12:00') }))).id}/cancel`);
  await book(boris, await event.slot({ start: at('14:00') }));
  const newFeed = async () => (await anna.ok.post('/me/calendar-feed')).url.split('/api/v1')[1];

  const first = await newFeed();
  const { body, headers } = await world.nobody.get(first);
  expect(headers['content-type']).toBe('text/calendar; charset=utf-8');
  expect(readCalendar(body).entries).toMatchObject([
    { summary: 'Cardiologist — Health week', times: ['2027-04-05T07:00:00Z/2027-04-05T07:30:00Z'] },
  ]);
  const second = await newFeed();
  expect([(await world.nobody.get(first)).status, (await world.nobody.get(second)).status]).toEqual([404, 200]);
  await anna.ok.delete('/me/calendar-feed');
  expect((await world.nobody.get(second)).status).toBe(404);
  expect(await anna.ok.get('/me/calendar-feed')).toEqual({ createdAt: null });
});

test('replacing a lost slip ends the calendar feed, and a mere new code does not', async () => {
  const world = await startWorld();
  const [anna, boris] = [await aPerson(world), await aPerson(world)];
  const feedOf = async (person) => (await person.ok.post('/me/calendar-feed')).url.split('/api/v1')[1];
  const feeds = [await feedOf(anna), await feedOf(boris)];
  const statuses = () => Promise.all(feeds.map(async (feed) => (await world.nobody.get(feed)).status));

  await world.admin.ok.post(`/people/${anna.id}/personal-code`);
  expect(await statuses()).toEqual([200, 200]);
  await world.admin.ok.post(`/people/${anna.id}/personal-code`, { resetAccess: true });
  expect(await statuses()).toEqual([404, 200]);
});

test('a session on a shared computer can switch a calendar feed off, but not make one', async () => {
  const world = await startWorld();
  const anna = await aPerson(world);
  await anna.ok.post('/me/calendar-feed');
  const kiosk = world.as((await world.nobody.ok.post('/sessions', { code: anna.code, kiosk: true })).token);

  expect(await kiosk.post('/me/calendar-feed')).toMatchObject({ status: 403, body: { reason: 'kiosk' } });
  await kiosk.ok.delete('/me/calendar-feed');
  expect(await anna.ok.get('/me/calendar-feed')).toEqual({ createdAt: null });
});
