import { expect, test } from 'vitest';
import { itemsOf } from '../../src/payments/rules/receipt-lines.ts';
import { at, book, dependantsOf, itemsFor, payCash, roubles } from '../seats/steps.ts';
import { aPerson } from '../support/builders.ts';
import { aClub, PRICE } from './club.ts';

test('an order has one page, attempt and receipt, and a refund names the place that it is for', async () => {
  const club = await aClub('yookassa', { account: { receipts: { vatCode: 1 } } });
  const { world, event, anna, provider, page, start, deliver, ledger } = club;
  await world.admin.ok.patch(`/events/${event.id}`, { attendees: 'family' });
  const children = await dependantsOf(anna, ['Masha', '2018-04-05'], ['Petya', '2021-04-06']);
  const clay = await event.addService({ name: 'Clay', price: roubles(500) });
  const yoga = await event.slot({ start: at('14:00'), capacity: 2 });
  const later = await event.slot({ start: at('18:00'), serviceId: clay.id });
  const order = await anna.ok.post('/orders', { items: [...itemsFor(yoga, ...children), ...itemsFor(later, anna)] });
  const last = order.bookings[2].id;

  const shown = await page(last);
  expect(shown).toEqual(await page(order.id));
  expect(shown).toMatchObject({ bill: { dueMinor: 1_010_000 }, places: [{ count: 2 }, { service: 'Clay', count: 1 }] });
  expect(JSON.stringify(shown)).not.toMatch(/Anna|Masha|Petya/);
  const url = await start({}, last);
  expect(await start({}, order.id)).toBe(url);
  await deliver(provider.pay(url));
  const items = ({ receipt }) =>
    receipt.items.map((item) => `${item.description.split(',')[0]} ${item.quantity} × ${item.amount.value}`);
  expect(items(provider.payments[0])).toEqual(['Morning yoga 2 × 4800.00', 'Clay 1 × 500.00']);

  await anna.ok.post(`/bookings/${last}/cancel`);
  const paymentId = (await ledger(last)).entries[0].id;
  await world.admin.ok.post(`/bookings/${order.id}/refunds`, { paymentId, amountMinor: 60_000 });
  expect(items(provider.refunds[0])).toEqual(['Morning yoga 1 × 100.00', 'Clay 1 × 500.00']);
  expect(await page(last)).toMatchObject({ state: 'confirmed', payable: false, refundedMinor: 60_000 });
});

test("places past a receipt's limit are its last item", () => {
  const lines = [1, 2, 3, 3].map((amountMinor) => ({ bookingId: '', description: 'Seat', amountMinor }));
  expect(itemsOf(lines, 'Play', 2)).toEqual([
    { description: 'Seat', quantity: 1, amountMinor: 1 },
    { description: 'Play', quantity: 1, amountMinor: 8 },
  ]);
});

test('a late payer is not asked to pay again, before or after the refund, though the place is free', async () => {
  const { world, provider, slot, start, deliver, page, refund, ledger } = await aClub('stripe');
  const notice = provider.pay(await start());
  world.clock.advance('PT25H');
  const boris = await aPerson(world);
  const his = await book(boris, slot);
  await deliver(notice);
  await boris.ok.post(`/bookings/${his.id}/cancel`);
  expect(await page()).toMatchObject({ state: 'gone', payable: false, bill: { owedBackMinor: PRICE } });
  const refundTask = async () => {
    await world.settle();
    return (await world.admin.ok.get('/tasks?kind=REFUND')).items[0].state;
  };

  provider.refundStatus = 'pending';
  const paymentId = (await ledger()).entries[0].id;
  await refund({ paymentId });
  expect([await page(), await refundTask()]).toMatchObject([
    { payable: false, bill: { refundingMinor: PRICE } },
    'closed',
  ]);
  await deliver(provider.finishRefund('failed'));
  expect(await refundTask()).toBe('open');
  await refund({ paymentId, method: 'cash' });
  expect(await page()).toMatchObject({ state: 'gone', payable: false, refundedMinor: PRICE });
});

test('a lapsed link leads to the order that took its money, and both ledgers show that', async () => {
  const { world, event, anna, hold, page, ledger } = await aClub('yookassa');
  const payment = await payCash(world, hold, 1000);
  world.clock.advance('PT25H');
  const again = await book(anna, await event.slot({ start: at('18:00') }));
  expect(await page()).toMatchObject({ code: again.code, carriedMinor: 100_000, bill: { dueMinor: 380_000 } });
  expect((await ledger()).transfers).toMatchObject([{ amountMinor: -100_000, orderId: again.id }]);
  await world.admin.ok.post(`/payments/${payment.id}/void`, { reason: 'The wrong Anna' });
  expect(await ledger(again.id)).toMatchObject({
    entries: [{ kind: 'payment' }, { kind: 'void', reason: 'The wrong Anna' }],
    transfers: [{ amountMinor: 100_000, code: hold.code }],
  });
});

test('a hold that lapsed as its course began is paid at the door, and later at the price of what is left', async () => {
  const { world, event, anna, page, ledger } = await aClub('yookassa');
  const service = await event.addService({ price: roubles(4000), lateJoin: 'pro_rata' });
  const dates = [2, 9, 16, 23].map((day) => ({ start: at('18:00', day), end: at('19:00', day) }));
  const slot = await event.slot({ serviceId: service.id, capacity: 2, dates });
  const [hers, his] = [await book(anna, slot), await book(await aPerson(world), slot)];
  world.clock.advance(`PT${(Date.parse(at('18:05', 2)) - world.clock.now()) / 1000}S`);
  expect(await page(hers.id)).toMatchObject({ state: 'lapsed', bill: { dueMinor: 400_000 } });
  expect((await payCash(world, hers, 4000)).order.status).toBe('confirmed');
  world.clock.advance('P1D');
  expect(await page(his.id)).toMatchObject({ state: 'lapsed', bill: { dueMinor: 300_000 } });
  expect((await page(his.id)).dates).toHaveLength(3);
  expect((await ledger(his.id)).ifRevived).toMatchObject({ dueMinor: 300_000, reductions: { lateJoinMinor: 100_000 } });
  expect((await payCash(world, his, 3000)).order).toMatchObject({ status: 'confirmed', bill: { owedBackMinor: 0 } });
});
