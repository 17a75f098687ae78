import { describe, expect, test } from 'vitest';
import { aPerson, staffMember } from '../support/builders.ts';
import { aClub, PRICE, PROVIDERS } from './club.ts';

const REFUND = /^POST .*refunds$/;
const LIST = /^GET .*refunds/;

describe.each(PROVIDERS)('refunds through %s', (name) => {
  const account = name === 'yookassa' ? { receipts: { vatCode: 1 } } : {};

  test('go in parts up to the payment, once for each key', async () => {
    const { provider, anna, hold, paid, refund, deliver, lines, booking } = await aClub(name, { account });
    const { paymentId } = await paid();
    await anna.ok.post(`/bookings/${hold.id}/cancel`);

    const part = { paymentId, amountMinor: 100_000 };
    const answers = await Promise.all([refund(part, 'one'), refund(part, 'one')]);
    expect(answers.map(({ status, body }) => [status, body.id])).toEqual(Array(2).fill([201, answers[0].body.id]));
    expect(answers[0].body).toMatchObject({ state: 'done', method: name });
    expect((await refund({ paymentId }, 'one')).body.code).toBe('key_reused');
    expect((await refund({ ...part, refundableMinor: PRICE })).body.code).toBe('stale');
    expect((await refund({ paymentId, amountMinor: PRICE })).body.reason).toBe('over_refund');
    expect((await booking()).bill.owedBackMinor).toBe(380_000);

    await refund({ paymentId });
    expect(await deliver(provider.finishRefund('succeeded'))).toBe(200);
    expect((await refund({ paymentId })).body.reason).toBe('over_refund');
    expect(provider.refunds).toHaveLength(2);
    expect(await lines()).toEqual([`payment ${PRICE}`, 'refund 100000', 'refund 380000']);
    expect((await booking()).bill.owedBackMinor).toBe(0);
  });

  test('whose answer is lost are not made twice, even once the provider has forgotten the key', async () => {
    const { provider, paid, refund, later, lines, ledger } = await aClub(name);
    const { paymentId } = await paid();
    provider.failNext(REFUND, { after: 500 }, 500);
    expect((await refund({ paymentId, amountMinor: 100_000 })).body.state).toBe('pending');
    expect(await ledger()).toMatchObject({ entries: [{ refundableMinor: 380_000 }], refunds: [{ state: 'pending' }] });
    expect((await refund({ paymentId, method: 'cash', amountMinor: PRICE })).body.reason).toBe('over_refund');

    provider.failNext(LIST, 500, 500);
    await later('PT25H');
    await later('PT1H');
    expect(provider.refunds).toHaveLength(1);
    expect(await lines()).toEqual([`payment ${PRICE}`, 'refund 100000']);
    expect((await ledger()).refunds).toEqual([]);
  });

  test('that are refused free their amount, and those that take time reach the ledger when done', async () => {
    const { provider, paid, refund, later, lines } = await aClub(name);
    const { paymentId } = await paid();
    provider.failNext(REFUND, 403);
    expect((await refund({ paymentId })).body.state).toBe('failed');
    provider.refundStatus = 'pending';
    expect((await refund({ paymentId })).body).toMatchObject({ state: 'pending', amountMinor: PRICE });
    provider.failNext(LIST, 401);
    await later('PT5M');
    expect(await lines()).toHaveLength(1);
    provider.finishRefund('succeeded');
    await later('PT5M');
    expect(await lines()).toEqual([`payment ${PRICE}`, `refund ${PRICE}`]);
  });

  test("made in the provider's dashboard are recorded from their notice", async () => {
    const { provider, paid, deliver, lines } = await aClub(name);
    const notice = provider.refund((await paid()).url, 50_000);
    expect([await deliver(notice), await deliver(notice)]).toEqual([200, 200]);
    expect(await lines()).toEqual([`payment ${PRICE}`, 'refund 50000']);
  });

  test('made in the dashboard and recorded by hand are one, in either order or at once', async () => {
    const { provider, paid, deliver, refund, later, lines } = await aClub(name, { connections: 4 });
    const { url, paymentId } = await paid();
    const byHand = (amountMinor, more) => refund({ paymentId, amountMinor, method: 'transfer', ...more });
    await byHand(10_000);
    await deliver(provider.refund(url, 10_000));
    await deliver(provider.refund(url, 20_000));
    expect((await byHand(20_000)).body).toMatchObject({ state: 'done', sameAs: [expect.any(String)] });
    await Promise.all([deliver(provider.refund(url, 30_000)), byHand(30_000)]);
    await later('PT2H');
    expect((await lines()).slice(1)).toEqual(['refund 10000', 'refund 20000', 'refund 30000']);

    await byHand(40_000, { separate: true });
    await deliver(provider.refund(url, 40_000));
    await byHand(5000);
    await deliver(provider.refund(url, 340_000));
    expect((await lines()).slice(4)).toEqual(['refund 40000', 'refund 40000', 'refund 5000', 'refund 335000']);
  });

  test('recorded by hand and then made in the dashboard in parts are one, unless it was cash', async () => {
    const { provider, paid, deliver, refund, later, lines } = await aClub(name);
    const { url, paymentId } = await paid();
    await refund({ paymentId, amountMinor: 150_000, method: 'transfer' });
    for (const part of [100_000, 50_000]) await deliver(provider.refund(url, part));
    await later('PT2H');
    expect((await lines()).slice(1)).toEqual(['refund 150000']);

    await refund({ paymentId, amountMinor: 70_000, method: 'cash' });
    await deliver(provider.refund(url, 50_000));
    expect((await lines()).slice(2)).toEqual(['refund 70000', 'refund 50000']);
  });

  test('recorded by hand for more than the dashboard has made are asked about, not added to it', async () => {
    const { provider, paid, deliver, refund, lines } = await aClub(name);
    const { url, paymentId } = await paid();
    await deliver(provider.refund(url, 100_000));
    expect((await refund({ paymentId, amountMinor: 150_000, method: 'transfer' })).body.code).toBe('refund_overlaps');
    await refund({ paymentId, amountMinor: 50_000, method: 'transfer', separate: true });
    expect((await lines()).slice(1)).toEqual(['refund 100000', 'refund 50000']);
  });

  test('ask again when the dashboard has made one whose notice is late', async () => {
    const { provider, paid, refund } = await aClub(name);
    const { url, paymentId } = await paid();
    provider.refund(url, 50_000);
    expect((await refund({ paymentId, amountMinor: 50_000, refundableMinor: PRICE })).body.code).toBe('stale');
    expect(provider.refunds).toHaveLength(1);
  });

  test("are recorded when their notice overtakes the payment's own", async () => {
    const { provider, start, deliver, later, lines } = await aClub(name);
    const url = await start();
    provider.pay(url);
    await deliver(provider.refund(url, 50_000));
    await later('PT1M');
    expect(await lines()).toEqual([`payment ${PRICE}`, 'refund 50000']);
  });
});

test('a refund that the bank sends back is owed again, and can only be made by hand', async () => {
  const { world, provider, anna, hold, paid, refund, deliver, booking, ledger } = await aClub('stripe');
  const { paymentId } = await paid();
  await anna.ok.post(`/bookings/${hold.id}/cancel`);
  await refund({ paymentId });
  const notice = provider.finishRefund('failed');
  await deliver(notice);
  await deliver(notice);
  expect((await booking()).bill.owedBackMinor).toBe(PRICE);
  const returned = (await ledger()).entries.at(-1);
  expect(returned).toMatchObject({ kind: 'payment', online: false, refundableMinor: PRICE });
  expect((await refund({ paymentId: returned.id })).body.fields[0].field).toBe('method');
  expect((await refund({ paymentId: returned.id, method: 'transfer' })).body.state).toBe('done');
  await world.settle();
  const told = (await anna.ok.get('/me/notices')).items;
  expect(told.find(({ kind }) => kind === 'refund_failed').details[0].value).toMatch(/4\D800/);
});

test.each([
  ['the place is free again', false],
  ['its owner holds the place anew', true],
])('a refund that the bank sends back buys nothing when %s', async (_, holdsAgain) => {
  const { world, provider, anna, slot, start, refund, deliver, later, booking, ledger } = await aClub('stripe');
  const notice = provider.pay(await start());
  world.clock.advance('PT25H');
  const boris = await aPerson(world);
  const his = await boris.ok.post('/bookings', { slotId: slot.id });
  await deliver(notice);
  await refund({ paymentId: (await ledger()).entries[0].id });
  await boris.ok.post(`/bookings/${his.id}/cancel`);
  const again = holdsAgain && (await anna.ok.post('/bookings', { slotId: slot.id }));

  await deliver(provider.finishRefund('failed'));
  await later('PT1M');
  expect(await booking()).toMatchObject({ status: 'expired', bill: { owedBackMinor: PRICE } });
  if (again) expect(await booking(again.id)).toMatchObject({ status: 'held', bill: { paidMinor: 0 } });
});

test('a place that is confirmed while its money is on the way back is not given free', async () => {
  const { world, provider, hold, slot, start, refund, deliver, later, booking, ledger } = await aClub('yookassa');
  const notice = provider.pay(await start());
  world.clock.advance('PT25H');
  const boris = await aPerson(world);
  const his = await boris.ok.post('/bookings', { slotId: slot.id });
  await deliver(notice);
  provider.refundStatus = 'pending';
  await refund({ paymentId: (await ledger()).entries[0].id });
  await boris.ok.post(`/bookings/${his.id}/cancel`);
  await world.admin.ok.post(`/bookings/${hold.id}/extend`, { heldUntil: '2027-04-04T09:00:00Z' });

  provider.finishRefund('succeeded');
  await later('PT5M');
  expect((await booking()).bill).toMatchObject({ paidMinor: 0, discountMinor: 0, dueMinor: PRICE });
});

test('of ten managers who give the same cash back at once, one does', async () => {
  const { world, hold, provider, lines, ledger } = await aClub('yookassa', { connections: 10 });
  const manager = await staffMember(world, 'manager');
  const cash = { amountMinor: PRICE, currency: 'RUB', method: 'cash' };
  const { id: paymentId } = await manager.ok.post(`/bookings/${hold.id}/payments`, cash);
  const refund = (body) => manager.post(`/bookings/${hold.id}/refunds`, { paymentId, ...body });
  expect((await refund({ method: 'yookassa' })).status).toBe(400);
  expect((await refund({ paymentId: hold.id })).status).toBe(400);

  const answers = await Promise.all(
    Array.from({ length: 10 }, () => refund({ amountMinor: 1000, refundableMinor: PRICE })),
  );
  expect(answers.map(({ status }) => status).sort()).toEqual([201, ...Array(9).fill(409)]);
  expect(await lines()).toEqual([`payment ${PRICE}`, 'refund 1000']);
  expect((await ledger()).entries[1]).toMatchObject({ method: 'cash', by: manager.name });
  expect(provider.calls).toEqual([]);
});
