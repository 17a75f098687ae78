import { expect, test } from 'vitest';
import { anEvent, somePeople } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';
import { at, book, statusesOf, waitFor } from './steps.ts';

/** A slot for one, with Anna in it, Boris in an extra place, and Vera waiting. */
async function squeezedIn() {
  const world = await startWorld();
  const event = await anEvent(world, { service: { price: { amountMinor: 100, currency: 'RUB' } } });
  const slot = await event.slot();
  const [anna, boris, vera] = await somePeople(world, 3);
  const paid = await book(anna, slot);
  await world.admin.ok.post(`/bookings/${paid.id}/payments`, { amountMinor: 100, currency: 'RUB', method: 'cash' });
  await waitFor(vera, event, { to: at('12:00') });
  const extra = await book(world.admin, slot, { personId: boris.id, extraPlace: true });
  const read = () => world.admin.ok.get(`/slots/${slot.id}`);
  return { world, event, slot, boris, vera, extra, read };
}

test.each(['cancels', 'lapses', 'moves'])('an extra place goes when its holder %s', async (way) => {
  const { world, event, boris, vera, extra, read } = await squeezedIn();
  expect(await read()).toMatchObject({ capacity: 2, free: 0 });
  if (way === 'cancels') await boris.ok.post(`/bookings/${extra.id}/cancel`);
  if (way === 'lapses') world.clock.set(extra.heldUntil);
  if (way === 'moves') {
    const later = await event.slot({ start: at('14:00') });
    await boris.ok.post(`/bookings/${extra.id}/move`, { slotId: later.id });
    await boris.ok.post(`/bookings/${extra.id}/cancel`);
    expect(await world.admin.ok.get(`/slots/${later.id}`)).toMatchObject({ capacity: 1, free: 1 });
  }
  await world.settle();
  expect(await read()).toMatchObject({ capacity: 1, free: 0 });
  expect(await statusesOf(vera)).toEqual(['']);
});

test.each([
  [2, 1],
  [5, 5],
])('a slot with an extra place that is saved with the capacity %i is left with %i', async (capacity, left) => {
  const { world, slot, boris, extra, read } = await squeezedIn();
  await world.admin.ok.patch(`/slots/${slot.id}`, { capacity });
  await boris.ok.post(`/bookings/${extra.id}/cancel`);
  expect((await read()).capacity).toBe(left);
});
