import { expect, test } from 'vitest';
import { anEvent, aPerson } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';
import { at, book, bookingsOf, payCash, refusalOf, roubles, sumsOf } from './steps.ts';

/** Anna holds a place that costs 4,800. */
async function club() {
  const world = await startWorld();
  const event = await anEvent(world, { service: { price: roubles(4800) } });
  const slot = await event.slot();
  const anna = await aPerson(world);
  const hold = await book(anna, slot);
  const { post } = world.admin.ok;
  const sums = (booking = hold) => sumsOf(world, booking);
  const pay = (amount, booking = hold) => payCash(world, booking, amount);
  const refund = (payment, amount, { id } = hold) =>
    post(`/bookings/${id}/refunds`, { paymentId: payment.id, amountMinor: amount * 100 });
  const discount = (amount) => post(`/bookings/${hold.id}/discount`, { amountMinor: amount * 100, reason: 'A friend' });
  const elsewhere = async (fields) =>
    book(
      anna,
      await (await anEvent(world, { service: { price: roubles(3000) }, ...fields })).slot({ start: at('18:00') }),
    );
  return { world, event, slot, anna, hold, post, sums, pay, refund, discount, elsewhere };
}

test('what was paid on a hold that lapsed pays for the next place in that service, and in no other', async () => {
  const { world, event, slot, anna, sums, pay } = await club();
  await pay(1000);
  world.clock.advance('P1D');
  const other = await event.slot({
    start: at('18:00'),
    serviceId: (await event.addService({ price: roubles(500) })).id,
  });
  expect(await sums(await book(anna, other))).toBe('held, due 500');
  const again = await book(anna, slot);
  expect([await sums(), await sums(again)]).toEqual(['expired, due 4800', 'held, paid 1000, due 3800']);
  await pay(3800);
  expect(await sums(again)).toBe('confirmed, paid 4800');
});

test('a displaced payer is rebooked with their money, their price and their discount', async () => {
  const { world, event, slot, anna, post, sums, pay, discount } = await club();
  await discount(800);
  await pay(4000);
  await world.admin.ok.patch(`/services/${event.service.id}`, { price: roubles(6000) });
  await event.slot({ start: at('18:00') });
  await post(`/slots/${slot.id}/withdraw`);
  expect([await sums(), await sums((await bookingsOf(anna))[1])]).toEqual([
    'cancelled, discount 800',
    'confirmed, discount 800, paid 4000',
  ]);
  await world.settle();
  expect((await world.admin.ok.get('/tasks?state=open')).items.filter(({ kind }) => kind !== 'CALL')).toEqual([]);
});

test('a discount leaves a goodwill refund alone', async () => {
  const { world, hold, sums, pay, refund, discount } = await club();
  await refund(await pay(4800), 1000);
  await discount(500);
  expect(await sums()).toBe('confirmed, discount 1500, paid 3800, owedBack 500');
  expect((await world.admin.ok.get(`/bookings/${hold.id}`)).bill.reductions).toEqual({
    staffMinor: 50_000,
    goodwillMinor: 100_000,
  });
});

test('money whose refund has begun is not owed and pays for nothing, until that refund fails', async () => {
  const { world, slot, anna, hold, sums, pay } = await club();
  const { id: paymentId } = await pay(4800);
  const give = (command) =>
    world.app.seats.money.withOrderOf(hold.id, null, (_tx, give) =>
      give({ bookingId: hold.id, refundId: hold.id, ...command }),
    );
  await give({ kind: 'setAside', paymentId, amountMinor: 100_000 });
  expect(await sums()).toBe('confirmed, discount 1000, paid 4800, refunding 1000');
  await give({ kind: 'dropRefund' });
  expect(await sums()).toBe('confirmed, paid 4800');

  await anna.ok.post(`/bookings/${hold.id}/cancel`);
  await give({ kind: 'setAside', paymentId });
  expect([await sums(), await sums(await book(anna, slot))]).toEqual([
    'cancelled, paid 4800, refunding 4800',
    'held, due 4800',
  ]);
});

test("staff apply money owed back to the owner's order in another event, and to nobody else's", async () => {
  const { world, slot, anna, hold, post, sums, pay, refund, elsewhere } = await club();
  const payment = await pay(4800);
  await anna.ok.post(`/bookings/${hold.id}/cancel`);
  const apply = ({ id }, more) => world.admin.post(`/orders/${id}/credit`, { fromOrderId: hold.id, ...more });
  const rivals = await elsewhere({ teamId: (await post('/teams', { name: 'Rivals' })).id });
  expect(await refusalOf(apply(rivals))).toBe('400 invalid_request');
  await anna.ok.post(`/bookings/${rivals.id}/cancel`);
  expect(await refusalOf(apply(await book(await aPerson(world), slot)))).toBe('400 invalid_request');

  const other = await elsewhere();
  expect((await world.admin.ok.get(`/orders/${other.id}/credit`)).items).toMatchObject([
    { orderId: hold.id, amountMinor: 480_000 },
  ]);
  expect((await apply(other, { amountMinor: 300_001 })).body.reason).toBe('not_due');
  expect(await sums()).toBe('cancelled, paid 4800, owedBack 4800');
  await apply(other);
  expect([await sums(), await sums(other)]).toEqual(['cancelled, paid 1800, owedBack 1800', 'confirmed, paid 3000']);

  await refund(payment, 500, other);
  const line = { paymentId: payment.id, amountMinor: 430_000, method: 'cash', reference: 'all the rest' };
  await world.app.seats.money.recordRefund(line, null);
  expect([await sums(), await sums(other)]).toEqual(['cancelled', 'confirmed, discount 3000']);
});

test('voiding cash returns the booking to a hold with a fresh deadline, once', async () => {
  const { world, hold, sums, pay } = await club();
  const payment = await pay(4800);
  world.clock.advance('P2D');
  const undo = (key) =>
    world.admin.post(`/payments/${payment.id}/void`, { reason: 'Wrong person' }, { 'idempotency-key': key });
  const { body } = await undo('first');
  expect(body).toMatchObject({
    kind: 'void',
    paymentId: payment.id,
    booking: { heldUntil: '2027-04-04T09:00:00.000Z' },
  });
  expect(await sums()).toBe('held, due 4800');
  expect([(await undo('first')).body, (await undo('second')).body.reason]).toEqual([body, 'voided']);
  expect((await world.admin.ok.get(`/bookings/${hold.id}/ledger`)).entries).toMatchObject([
    { refundableMinor: 0 },
    { kind: 'void' },
  ]);
});

test('a void follows its money to other events, and is refused once some has been refunded', async () => {
  const { world, anna, hold, post, sums, pay, refund, elsewhere } = await club();
  const payment = await pay(4800);
  await anna.ok.post(`/bookings/${hold.id}/cancel`);
  const other = await elsewhere();
  await post(`/orders/${other.id}/credit`, { fromOrderId: hold.id });
  await post(`/payments/${payment.id}/void`, { reason: 'Never paid' });
  expect([await sums(), await sums(other)]).toEqual(['cancelled', 'held, due 3000']);

  const real = await pay(3000, other);
  await refund(real, 100, other);
  expect((await world.admin.post(`/payments/${real.id}/void`, { reason: 'No' })).body.reason).toBe('refunded');
});

test('a form sent against a bill that has changed is refused', async () => {
  const { world, hold, sums, pay } = await club();
  const billSeen = { paidMinor: 0, dueMinor: 480_000, owedBackMinor: 0 };
  const { id: paymentId } = await pay(4800);
  for (const [path, body] of [
    [`/bookings/${hold.id}/payments`, { ...roubles(4800), method: 'cash' }],
    [`/bookings/${hold.id}/discount`, { amountMinor: 100, reason: 'A friend' }],
    [`/bookings/${hold.id}/refunds`, { paymentId }],
    [`/payments/${paymentId}/void`, { reason: 'A mistake' }],
  ])
    expect((await world.admin.post(path, { ...body, billSeen })).body.reason).toBe('bill_changed');
  expect(await sums()).toBe('confirmed, paid 4800');
});
