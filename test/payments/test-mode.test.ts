import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { startReceiver } from '../support/receiver.ts';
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

test('test money is marked in exports and webhooks, left out of totals, and listed beside the live key', async () => {
  const { world, provider, event, hold, paid, anna } = await aClub('yookassa');
  const { admin } = world;
  const receiver = await startReceiver();
  await admin.ok.post('/webhooks', { url: receiver.url, types: ['payment.recorded', 'booking.confirmed'] });
  await paid();
  await world.settle();
  const rows = async (path) =>
    Papa.parse((await admin.get(`/events/${event.id}${path}&language=en`)).body, { header: true }).data;

  expect(await admin.ok.get(`/events/${event.id}/report`)).toMatchObject({ money: [], testPayments: 1 });
  expect((await admin.ok.get('/desk/funnel')).paid).toBe(0);
  expect((await rows('/export?format=csv'))[0]).toMatchObject({ Paid: '0', 'Paid in test mode': '4800' });
  expect((await rows('/report/export?format=csv&table=ledger'))[0]).toMatchObject({
    Amount: '',
    'Amount in test mode': '4800',
  });
  expect(receiver.calls.map(({ body }) => body.data.test)).toEqual([true, true]);

  const live = { account: { ...provider.account, secretKey: 'live_the-shops-real-key' } };
  expect(await admin.ok.put('/payment-settings', live)).toMatchObject({
    testPlaces: [{ bookingId: hold.id, code: hold.code }],
    testPlaceCount: 1,
  });
  await anna.ok.post(`/bookings/${hold.id}/cancel`);
  expect((await admin.ok.get('/payment-settings')).testPlaces).toEqual([]);
});
