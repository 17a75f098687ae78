import { expect, test } from 'vitest';
import { aClub } from './club.ts';

const aShop = () => aClub('yookassa', { account: { receipts: { vatCode: 4, taxSystemCode: 1 } } });
const receiptTasks = async (world) => (await world.admin.ok.get('/tasks?kind=RECEIPT')).items;

test.each([
  ['changed', { vatCode: 11, paymentMode: 'full_payment' }],
  ['turned off', null],
])("a refund's receipt is the sale's, though the settings were %s since", async (_, receipts) => {
  const { world, provider, paid, refund } = await aShop();
  const { paymentId } = await paid();
  await world.admin.ok.put('/payment-settings', { account: { ...provider.account, receipts } });
  expect((await refund({ paymentId, amountMinor: 100_000 })).body.state).toBe('done');
  expect(provider.refunds[0].receipt).toMatchObject({
    tax_system_code: 1,
    items: [{ vat_code: 4, payment_mode: 'full_prepayment' }],
  });
});

test('a receipt that fails, however late, opens a task and shows in the booking', async () => {
  const { world, provider, hold, paid, refund, later, ledger } = await aShop();
  const receipts = async () => (await ledger()).entries.map(({ receipt }) => receipt);
  provider.receiptStatus = 'pending';
  const { paymentId } = await paid();
  await later('PT5M');
  expect([await receipts(), await receiptTasks(world)]).toEqual([['pending'], []]);

  provider.payments[0].receipt_registration = 'canceled';
  await later('PT5M');
  const [task] = await receiptTasks(world);
  expect(task).toMatchObject({ state: 'open', holdId: hold.id, personName: 'Anna Orlova' });
  await world.admin.ok.post(`/tasks/${task.id}/close`, { outcome: 'other' });

  await refund({ paymentId, amountMinor: 100_000 });
  await refund({ paymentId, amountMinor: 50_000 });
  provider.refunds[0].receipt_registration = 'succeeded';
  await later('PT5M');
  expect(await receiptTasks(world)).toMatchObject([{ state: 'closed' }]);
  await later('P3D');
  expect(await receipts()).toEqual(['failed', 'done', 'failed']);
  expect(await receiptTasks(world)).toMatchObject([{ id: task.id, state: 'open' }]);
});
