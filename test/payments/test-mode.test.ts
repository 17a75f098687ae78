import { expect, test } from 'vitest';
import { aClub, PRICE } from './club.ts';

test('a place paid in test mode is marked until real money has taken the place of the test payment', async () => {
  const { world, hold, paid, booking, ledger, refund } = await aClub('yookassa');
  expect(hold.bill.test).toBe(false);
  const { paymentId } = await paid();
  expect(await booking()).toMatchObject({ status: 'confirmed', bill: { test: true } });

  await world.admin.ok.post(`/bookings/${hold.id}/payments`, { amountMinor: PRICE, currency: 'RUB', method: 'cash' });
  expect((await booking()).bill.test).toBe(true);
  await refund({ paymentId, method: 'cash' });
  expect((await booking()).bill).toMatchObject({ test: false, paidMinor: PRICE, discountMinor: 0 });
  expect((await ledger()).entries.map((line) => `${line.kind} ${line.test}`)).toEqual([
    'payment true',
    'payment false',
    'refund true',
  ]);
});

test('refunding a test payment leaves the place marked', async () => {
  const { paid, booking, refund } = await aClub('stripe');
  await refund({ paymentId: (await paid()).paymentId });
  expect(await booking()).toMatchObject({ status: 'confirmed', bill: { paidMinor: 0, test: true } });
});
