import { expect, test } from 'vitest';
import { dropWaiting } from '../../src/notices/after-restore.ts';
import { forget } from '../../src/notices/forget.ts';
import { numberEntries } from '../../src/platform/journal.ts';
import { at, book } from '../seats/steps.ts';
import { anEvent } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';
import { callsAskedFor, worldWithMail } from './steps.ts';

const summaryOf = (world, event) => world.admin.ok.get(`/events/${event.id}/notices/summary`);

test('while the mail server is down nothing is lost, and delivery resumes in order', async () => {
  const { world, smtp, reader } = await worldWithMail();
  const event = await anEvent(world);
  const anna = await reader();
  await smtp.down();
  await anna.ok.post(`/bookings/${(await book(anna, await event.slot())).id}/cancel`);
  for (let hours = 0; hours < 15; hours++) {
    await world.settle();
    world.clock.advance('PT1H');
  }
  expect(await summaryOf(world, event)).toMatchObject({
    channels: [{ name: 'mail', downSince: '2027-04-01T09:00:00.000Z' }],
    counts: { queued: 2 },
  });

  await smtp.up();
  expect(await anna.titles()).toEqual(['You are booked', 'Booking cancelled']);
  expect(await summaryOf(world, event)).toMatchObject({
    channels: [{ downSince: null }],
    counts: { queued: 0, sent: 2 },
  });
});

test("a sender's used-up quota is an outage: every message outlasts it, and who must know is rung", async () => {
  const { world, smtp, reader } = await worldWithMail();
  const event = await anEvent(world);
  const slot = await event.slot({ capacity: 3, start: at('10:00', 9) });
  const people = [await reader(), await reader(), await reader()];
  const bookings = [];
  for (const person of people) bookings.push(await book(person, slot));
  await world.settle();
  for (const { email } of people) smtp.refusals.set(email, '550 5.4.5 Daily user sending limit exceeded');
  await world.admin.ok.post(`/bookings/${bookings[0].id}/cancel`);
  await world.admin.ok.post(`/events/${event.id}/messages`, { subject: 'Side door', text: 'Use it.' });
  expect(await callsAskedFor(world)).toEqual([]);
  for (let days = 0; days < 2; days++) {
    world.clock.advance('PT24H');
    await world.settle();
  }
  const outage = { queued: 3, downSince: '2027-04-01T09:00:00.000Z', error: 'EENVELOPE 550 5.4.5' };
  expect([await world.admin.ok.get('/mail'), (await world.admin.ok.get('/status')).mail]).toMatchObject([
    outage,
    outage,
  ]);
  expect(await callsAskedFor(world)).toEqual([[people[0].id, 'cancelled']]);

  smtp.refusals.clear();
  world.clock.advance('PT5M');
  await world.settle();
  expect(await world.admin.ok.get('/mail')).toMatchObject({ queued: 0, downSince: null });
  expect(smtp.mails).toHaveLength(6);
  expect(smtp.mostConnections).toBeLessThanOrEqual(3);
});

test('while the server relays to nobody outside, mail inside goes first and the outage stays in view', async () => {
  const { world, smtp, reader } = await worldWithMail();
  const slot = await (await anEvent(world)).slot({ capacity: 3 });
  const [outside, farther, inside] = [await reader(), await reader(), await reader()];
  for (const person of [outside, farther]) {
    smtp.refusals.set(person.email, '554 5.7.1 Relay access denied');
    await book(person, slot);
  }
  await world.settle();
  world.clock.advance('PT1M');
  await book(inside, slot);
  expect(await inside.titles()).toEqual(['You are booked']);
  expect(await world.admin.ok.get('/mail')).toMatchObject({ queued: 2, error: 'EENVELOPE 554 5.7.1' });

  smtp.refusals.clear();
  world.clock.advance('PT3S');
  await world.admin.ok.post('/mail/test', { to: outside.email });
  expect(await farther.titles()).toEqual(['You are booked']);
});

test('a retry keeps its Message-ID and a resend gets a new one', async () => {
  const { world, smtp, reader } = await worldWithMail();
  const event = await anEvent(world);
  const anna = await reader();
  const attempts = (smtp.swallowed = []);
  const booking = await book(anna, await event.slot());
  expect(await anna.mails()).toEqual([]);
  smtp.swallowed = undefined;
  world.clock.advance('PT5S');
  expect((await anna.mails()).map(({ messageId }) => messageId)).toEqual(attempts.map(({ messageId }) => messageId));

  const [notice] = (await world.admin.ok.get(`/events/${event.id}/notices`)).items;
  expect(notice).toMatchObject({
    personName: anna.name,
    topic: 'Cardiologist',
    deliveries: [{ channel: 'mail', state: 'sent', attempts: 1 }],
  });
  await world.admin.ok.post(`/notices/${notice.id}/resend`);
  expect(new Set((await anna.mails()).map(({ messageId }) => messageId)).size).toBe(2);
  await anna.ok.post(`/bookings/${booking.id}/cancel`);
  expect((await world.admin.post(`/notices/${notice.id}/resend`)).body).toMatchObject({
    code: 'wrong_state',
    reason: 'notice_outdated',
  });
});

test('sending is throttled', async () => {
  const { world, smtp, reader } = await worldWithMail({ env: { MAIL_PER_MINUTE: '2' } });
  const slot = await (await anEvent(world)).slot({ capacity: 3 });
  for (let people = 0; people < 3; people++) await book(await reader(), slot);
  const sent = [];
  for (const step of ['PT0S', 'PT28S', 'PT2S', 'PT30S']) {
    world.clock.advance(step);
    await world.settle();
    sent.push(smtp.mails.length);
  }
  expect(sent).toEqual([1, 1, 2, 3]);
});

test('two instances send one reminder per booking and time, and none for a cancelled or moved one', async () => {
  const { world, smtp, reader } = await worldWithMail({ connections: 3 });
  const other = await startWorld({
    databaseUrl: world.databaseUrl,
    clock: world.clock,
    connections: 3,
    env: { ...smtp.env, DEFAULT_LANGUAGE: 'en' },
  });
  const both = () => Promise.all([world.settle(), other.settle()]);
  const event = await anEvent(world, { reminders: ['PT24H', 'PT2H'] });
  const [slot, later] = [await event.slot({ capacity: 5 }), await event.slot({ start: at('10:00', 9) })];
  const [keeper, canceller, mover, lateCanceller] = [await reader(), await reader(), await reader(), await reader()];
  await book(keeper, slot);
  await canceller.ok.post(`/bookings/${(await book(canceller, slot)).id}/cancel`);
  await mover.ok.post(`/bookings/${(await book(mover, slot)).id}/move`, { slotId: later.id });
  const cancelledLate = await book(lateCanceller, slot);
  await both();

  await smtp.down();
  world.clock.set(at('10:00', 4));
  await both();
  await lateCanceller.ok.post(`/bookings/${cancelledLate.id}/cancel`);
  await smtp.up();
  for (const capacity of [6, 7, 8]) {
    await world.admin.ok.patch(`/slots/${slot.id}`, { capacity });
    world.clock.advance('PT1M');
    await both();
  }
  const reminded = () =>
    smtp.mails.filter(({ subject }) => subject.startsWith('Reminder')).flatMap((mail) => mail.recipients);
  expect(reminded()).toEqual([keeper.email]);

  world.clock.set(at('08:01'));
  await both();
  expect(reminded()).toEqual([keeper.email, keeper.email]);
  expect(new Set(smtp.mails.map(({ messageId }) => messageId)).size).toBe(smtp.mails.length);
});

test('after a restore nothing old goes out, and what is new does', async () => {
  const { world, smtp, reader } = await worldWithMail();
  const slot = await (await anEvent(world)).slot({ capacity: 2 });
  const [queued, unfollowed] = [await reader(), await reader()];
  await smtp.down();
  const booking = await book(queued, slot);
  await world.settle();
  await book(unfollowed, slot);
  await smtp.up();
  world.clock.set(at('12:00', 4));
  const { database } = world.app.platform;
  await numberEntries(database);
  await database.transaction((tx) => dropWaiting(tx, world.clock.now()));

  world.clock.advance('PT1M');
  await queued.ok.post(`/bookings/${booking.id}/cancel`);
  expect([await queued.titles(), await unfollowed.titles()]).toEqual([['Booking cancelled'], []]);
});

test('forgetting a person removes their notices, queued mail, feed and a message that only they got', async () => {
  const { world, smtp, reader } = await worldWithMail();
  const event = await anEvent(world);
  const [anna, boris] = [await reader(), await reader()];
  const slot = await event.slot();
  await smtp.down();
  await book(anna, slot);
  await book(boris, await event.slot());
  await anna.ok.post('/me/calendar-feed');
  await world.admin.ok.post(`/events/${event.id}/messages`, { slotId: slot.id, subject: 'Anna', text: 'Come early' });
  await world.settle();
  await world.app.platform.database.transaction((tx) => forget(tx, { personIds: [anna.id] }));

  const tables = ['notices', 'noticeDeliveries', 'messages', 'calendarFeeds'];
  const left = await Promise.all(tables.map((table) => world.db.selectFrom(table).selectAll().execute()));
  expect(left).toMatchObject([[{ personId: boris.id }], [{ state: 'queued' }], [], []]);
});
