import { expect, test } from 'vitest';
import { at, book } from '../seats/steps.ts';
import { anEvent } from '../support/builders.ts';
import { invitationsOf, worldWithMail } from './steps.ts';

const kept = (world) => world.db.selectFrom('farewells').selectAll().execute();

async function anEventWithConsent(world, fields) {
  const event = await anEvent(world, { consentText: 'I agree.', reminders: [], ...fields });
  const take = async (person, day, typed) =>
    book(person, await event.slot({ start: at('10:00', day) }), { consentVersionId: event.consentVersionId, ...typed });
  return { ...event, take, withdraw: (person) => person.ok.post('/me/consents/withdraw', { eventId: event.id }) };
}

test('a withdrawal of consent cancels what is still in the calendar, and keeps the address only until then', async () => {
  const { world, smtp, reader } = await worldWithMail();
  const event = await anEventWithConsent(world);
  const anna = await reader();
  const [, coming, justCancelled, cancelledEarlier] = [
    await event.take(anna, 2),
    await event.take(anna, 5),
    await event.take(anna, 6),
    await event.take(anna, 7),
  ];
  await anna.ok.post(`/bookings/${cancelledEarlier.id}/cancel`);
  await world.settle();
  world.clock.set(at('10:00', 3));
  await smtp.down();
  await anna.ok.post(`/bookings/${justCancelled.id}/cancel`);
  await event.withdraw(anna);
  await world.settle();
  expect(await kept(world)).toHaveLength(1);
  expect(JSON.stringify(await kept(world))).not.toMatch(new RegExp(`${anna.email}|${anna.id}`));

  await smtp.up();
  world.clock.advance('PT5M');
  const [farewell, ...more] = (await anna.mails()).slice(5);
  expect(more).toEqual([]);
  expect(farewell.subject).toBe('Your data is erased: Health week');
  expect(farewell.text).not.toContain('Cardiologist');
  expect(invitationsOf(farewell)).toMatchObject(
    [coming, justCancelled].map(({ id }) => ({
      method: 'CANCEL',
      uid: `${id}@slotkeeper`,
      sequence: 1,
      summary: 'Health week',
    })),
  );
  expect(await kept(world)).toEqual([]);
  expect((await anna.ok.get('/me/notices')).items).toEqual([]);
});

test('a guest who is erased with their last event, and a member erased by staff, each hear once', async () => {
  const { world, smtp, reader } = await worldWithMail();
  const event = await anEventWithConsent(world, { audience: 'guests' });
  const guest = world.as(
    (await world.nobody.ok.post(`/events/${event.id}/guests`, { name: 'Vera', phone: '+79001110002' })).token,
  );
  const [boris, idle] = [await reader(), await reader()];
  await event.take(guest, 5, { email: 'vera@example.com' });
  await event.take(boris, 5);
  await world.settle();
  await event.withdraw(guest);
  for (const { id } of [boris, boris, idle]) await world.admin.ok.post(`/people/${id}/erase`);

  expect([await boris.titles(), await idle.titles()]).toEqual([['You are booked', 'Your data is erased'], []]);
  for (const address of ['vera@example.com', boris.email])
    expect(smtp.to(address).flatMap(invitationsOf)).toMatchObject([{ method: 'REQUEST' }, { method: 'CANCEL' }]);
});

test('someone who only waited is told too, and a message that cannot go is dropped after three days', async () => {
  const { world, smtp, reader } = await worldWithMail();
  const event = await anEventWithConsent(world);
  const [anna, boris] = [await reader(), await reader()];
  for (const person of [anna, boris])
    await person.ok.post('/waitlist', { serviceId: event.service.id, consentVersionId: event.consentVersionId });
  await event.withdraw(anna);
  expect(await anna.mails()).toMatchObject([{ subject: 'Your data is erased: Health week', invitations: [] }]);

  await smtp.down();
  await event.withdraw(boris);
  world.clock.advance('PT72H');
  await world.settle();
  expect(await kept(world)).toEqual([]);
});
