import { expect, test } from 'vitest';
import { book, freePlaces, statusesOf } from '../seats/steps.ts';
import { anEvent, aPerson } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';
import { placesWith } from './search.ts';

const eventsOf = async (person) => (await person.ok.get('/me/data/events')).items.map(({ eventId }) => eventId);

test('a person erases their data for an event that has no consent text', async () => {
  const world = await startWorld();
  const [event, other] = [await anEvent(world), await anEvent(world)];
  const anna = await aPerson(world);
  await book(anna, await event.slot(), { comment: 'Chest pain', phone: '+79001234567' });
  await book(anna, await other.slot({ start: '2027-04-06T10:00:00+03:00' }));
  expect(await eventsOf(anna)).toEqual([other.id, event.id]);

  expect(await anna.ok.post('/me/consents/withdraw', { eventId: event.id })).toEqual({ accountErased: false });
  await world.settle();
  expect(await placesWith(world, 'Chest pain', '9001234567')).toEqual([]);
  expect([await eventsOf(anna), await statusesOf(anna), await freePlaces(world, event)]).toEqual([
    [other.id],
    ['confirmed'],
    [1],
  ]);
  expect((await anna.post('/me/consents/withdraw', { eventId: event.id })).status).toBe(404);
});

test('a guest who signed up and booked nothing can erase their name and phone', async () => {
  const world = await startWorld();
  const { id: eventId } = await anEvent(world, { audience: 'guests' });
  const { token } = await world.nobody.ok.post(`/events/${eventId}/guests`, { name: 'Zoya', phone: '+79001234567' });
  expect(await eventsOf(world.as(token))).toEqual([eventId]);
  expect(await world.as(token).ok.post('/me/consents/withdraw', { eventId })).toEqual({ accountErased: true });
  expect(await placesWith(world, 'Zoya', '9001234567')).toEqual([]);
});
