import { expect, test } from 'vitest';
import { at, dependantsOf, itemsFor, payCash, roubles } from '../seats/steps.ts';
import { anEvent, aPerson } from '../support/builders.ts';
import { inShort } from '../support/hold-source.ts';
import { startWorld } from '../support/world.ts';

/** Anna holds three seats of 1,200 for herself and her children. */
async function theatre() {
  const world = await startWorld();
  const event = await anEvent(world, { attendees: 'family', service: { price: roubles(1200) } });
  const slot = await event.slot({ capacity: 3 });
  const anna = await aPerson(world, { name: 'Anna', phone: '+79001234567' });
  const [masha, petya] = await dependantsOf(anna, ['Masha', '2018-04-05'], ['Petya', '2021-04-06']);
  const orderFor = (...whom) => anna.ok.post('/orders', { items: itemsFor(slot, ...whom) });
  const order = await orderFor(anna, masha, petya);
  const { get, post } = world.admin.ok;
  const tasks = async ({ id } = order) => {
    await world.settle();
    const its = (await get('/tasks')).items.filter(({ holdId, kind }) => holdId === id && kind !== 'CALL');
    return its.sort((one, other) => one.kind.localeCompare(other.kind));
  };
  /** The same before and after the desk has read the journal. */
  const holds = async () => {
    const { rows } = await get('/holds');
    await world.settle();
    expect((await get('/holds')).rows).toEqual(rows);
    const names = { [anna.id]: 'Anna', [masha.id]: 'Masha', [petya.id]: 'Petya' };
    return rows.map((row) => `${names[row.personId]} ${row.expired ? 'lapsed' : 'live'}`).sort();
  };
  const undo = (payment) => post(`/payments/${payment.id}/void`, { reason: 'The wrong Anna' });
  return { world, event, slot, anna, masha, petya, order, orderFor, get, post, tasks, holds, undo };
}

test("an order has one task, in its owner's name, while any of its places is held", async () => {
  const { world, anna, order, get, tasks, holds } = await theatre();
  expect(await tasks()).toMatchObject([
    { personName: 'Anna', phone: '+79001234567', attendees: ['Anna', 'Masha', 'Petya'], amountMinor: 360_000 },
  ]);
  expect((await get('/tasks?search=petya')).items).toHaveLength(1);
  expect((await get('/holds')).rows).toMatchObject(
    order.bookings.map(({ id, personId }) => ({ holdId: id, personId, personName: 'Anna', phone: '+79001234567' })),
  );

  await payCash(world, order, 1200);
  await anna.ok.post(`/bookings/${order.id}/cancel`);
  expect(await holds()).toEqual(['Anna lapsed', 'Masha live', 'Petya live']);
  expect(await tasks()).toMatchObject([
    { state: 'open', attendees: ['Masha', 'Petya'], amountMinor: 240_000, dueMinor: 120_000 },
  ]);

  await payCash(world, order, 1200);
  await anna.ok.post(`/orders/${order.id}/cancel`);
  expect(await holds()).toEqual(['Anna lapsed']);
  expect(await tasks()).toMatchObject([{ closeReason: 'paid' }, { kind: 'REFUND', amountMinor: 240_000 }]);
  expect(await get('/desk/funnel')).toMatchObject({ held: 1, paid: 1 });
});

test('a part-payment that covers one place pays for none when the order lapses', async () => {
  const { world, order, masha, petya, orderFor, tasks, holds } = await theatre();
  await payCash(world, order, 1200);
  world.clock.advance('PT25H');
  expect(await holds()).toEqual(['Anna lapsed', 'Masha lapsed', 'Petya lapsed']);
  expect(inShort(await tasks())).toEqual(['HOLD expired', 'HOLD_EXPIRED open', 'REFUND open']);

  await orderFor(masha);
  expect(await holds()).toEqual(['Anna lapsed', 'Petya lapsed']);
  expect(inShort(await tasks())).toEqual(['HOLD expired', 'HOLD_EXPIRED held_again', 'REFUND paid']);
  expect(inShort(await tasks(await orderFor(petya)))).toEqual(['HOLD open']);
});

test("a sister's order in the same slot leaves a brother's task open", async () => {
  const { world, anna, order, masha, petya, orderFor, tasks } = await theatre();
  await anna.ok.post(`/orders/${order.id}/cancel`);
  const his = await orderFor(petya);
  world.clock.advance('PT1H');
  await payCash(world, await orderFor(masha), 1200);
  expect([inShort(await tasks()), inShort(await tasks(his))]).toEqual([['HOLD cancelled'], ['HOLD open']]);
});

test('a void reopens the task, even one closed by hand, and brings the rows back', async () => {
  const { world, order, get, post, tasks, holds, undo } = await theatre();
  await post(`/tasks/${(await tasks())[0].id}/close`, { outcome: 'says_paid' });
  const payment = await payCash(world, order, 3600);
  expect(await holds()).toEqual([]);
  await undo(payment);
  expect(await holds()).toEqual(['Anna live', 'Masha live', 'Petya live']);
  expect(inShort(await tasks())).toEqual(['HOLD open']);
  expect(await get('/desk/funnel')).toMatchObject({ held: 1, paid: 0 });
});

test('a visit whose payment is voided after it began is chased until it is paid', async () => {
  const { world, order, post, tasks, holds, undo } = await theatre();
  await post(`/orders/${order.id}/extend`, { heldUntil: at('08:00') });
  const payment = await payCash(world, order, 3600);
  world.clock.advance(
    `PT${(Date.parse((await world.admin.ok.get(`/bookings/${order.id}`)).start) - world.clock.now()) / 1000}S`,
  );
  await undo(payment);
  await post(`/bookings/${order.id}/attendance`, { attendance: 'arrived' });
  expect([inShort(await tasks()), (await holds()).length]).toEqual([['HOLD open'], 3]);
  await payCash(world, order, 3600);
  expect([inShort(await tasks()), await holds()]).toEqual([['HOLD paid'], []]);
});

test('a refund task closed by hand stays closed while the places are refunded', async () => {
  const { world, anna, order, post, tasks } = await theatre();
  const { id: paymentId } = await payCash(world, order, 3600);
  await anna.ok.post(`/orders/${order.id}/cancel`);
  await post(`/tasks/${(await tasks())[1].id}/close`, { outcome: 'other' });
  await post(`/bookings/${order.id}/refunds`, { paymentId, amountMinor: 300_000 });
  expect((await tasks())[1]).toMatchObject({ closeReason: 'manual', amountMinor: 60_000 });
});
