import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeBackup } from '../../src/operations/backup/write-backup.ts';
import { aPerson, staffMember } from '../support/builders.ts';
import { newDatabase } from '../support/database.ts';
import { aFolder, slotkeeper } from '../support/process.ts';
import { startWorld } from '../support/world.ts';
import { aClub, PRICE, PROVIDERS } from './club.ts';

const SECRET_KEY = 'one-key-for-the-club-and-for-what-is-restored-of-it';
const paymentTasks = async (who) => (await who.ok.get('/tasks?kind=PAYMENT')).items;

describe.each(PROVIDERS)('with %s', (name) => {
  test('money paid after the backup is found again after a restore, with a callback or without', async () => {
    const { world, clock, provider, event, hold, start, paid, refund } = await aClub(name, { env: { SECRET_KEY } });
    const roomy = await event.slot({ start: '2027-04-06T10:00:00+03:00', capacity: 5 });
    const book = async () => (await (await aPerson(world)).ok.post('/bookings', { slotId: roomy.id })).id;
    const known = await book();
    const file = join(await aFolder(), 'club.backup');
    await writeBackup(world.app.platform.database, file, clock.now());

    await refund({ paymentId: (await paid()).paymentId, amountMinor: 100_000 });
    const [late, lost] = [await start({}, known), await start({}, await book())];
    const databaseUrl = await newDatabase({ migrated: false });
    await slotkeeper(['restore', file], { DATABASE_URL: databaseUrl, DATA_DIR: await aFolder(), SECRET_KEY });
    clock.advance('PT1M');
    const restored = await startWorld({ listen: true, clock, databaseUrl, env: { ...provider.env, SECRET_KEY } });
    const deliver = (notice) => provider.deliver(notice, restored.url);
    const booking = (id) => restored.admin.ok.get(`/bookings/${id}`);

    const notices = [provider.pay(late), provider.pay(lost)];
    for (const notice of [...notices, ...notices]) expect(await deliver(notice)).toBe(200);
    expect(await booking(known)).toMatchObject({ status: 'confirmed', bill: { paidMinor: PRICE } });

    provider.pageSize = 1;
    await restored.settle();
    expect(await booking(hold.id)).toMatchObject({ status: 'confirmed', bill: { paidMinor: PRICE - 100_000 } });
    const manager = await staffMember(restored, 'manager', { eventId: event.id });
    expect(await paymentTasks(manager)).toMatchObject([
      { state: 'open', amountMinor: PRICE, erased: false, test: true },
    ]);

    await deliver(provider.refund(lost, PRICE));
    await restored.settle();
    expect(await paymentTasks(manager)).toMatchObject([{ state: 'closed', amountMinor: 0 }]);
  });

  test("a stranger's sale in the same shop, and another installation's, are left alone", async () => {
    const { world, provider, start, deliver, later, lines } = await aClub(name);
    const url = await start();
    const [ours] = provider.payments;
    const elsewhere = { attemptId: randomUUID(), bookingId: randomUUID(), site: 'https://other.example.com' };
    for (const metadata of [{ order: '17' }, elsewhere]) {
      const id = randomUUID();
      provider.payments.push({ ...ours, id, metadata, client_reference_id: null });
      expect(await deliver(provider.pay(id))).toBe(200);
      expect(await deliver(provider.refund(id, 100_000))).toBe(200);
    }
    await later('PT2H');
    expect([await lines(), await paymentTasks(world.admin)]).toEqual([[], []]);

    await deliver(provider.pay(url));
    provider.refund(url, 100_000);
    await later('PT1H');
    expect(await lines()).toEqual([`payment ${PRICE}`, 'refund 100000']);
  });
});

test("a payment made up in one team's shop pays for no other team's place", async () => {
  const { world, provider, hold, start, deliver, lines } = await aClub('stripe');
  await start();
  const [pool, choir] = [
    await world.admin.ok.post('/teams', { name: 'Pool' }),
    await world.admin.ok.post('/teams', { name: 'Choir' }),
  ];
  provider.keys.set('Bearer sk_test_thePoolsKey', 'acct_2Pool');
  const account = { provider: 'stripe', secretKey: 'sk_test_thePoolsKey' };
  await world.admin.ok.put(`/teams/${pool.id}/payment-settings`, { account });
  const metadata = { attemptId: randomUUID(), bookingId: hold.id };
  provider.payments.push({ ...provider.payments[0], id: 'cs_madeUp', shopId: 'acct_2Pool', metadata });

  await deliver(provider.pay('cs_madeUp'));
  await world.settle();
  expect(await lines()).toEqual([]);
  expect(await paymentTasks(await staffMember(world, 'manager', { teamId: pool.id }))).toMatchObject([
    { eventId: null },
  ]);
  expect(await paymentTasks(await staffMember(world, 'manager', { teamId: choir.id }))).toEqual([]);
});
