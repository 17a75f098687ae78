import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { anEvent, aPerson } from '../support/builders.ts';
import { newDatabase } from '../support/database.ts';
import { startProvider } from '../support/payment-providers.ts';
import { startServer } from '../support/process.ts';
import { startWorld, testClock } from '../support/world.ts';
import { aClub, PRICE, PROVIDERS } from './club.ts';

test.each(PROVIDERS)('a server killed while %s has a payment and a refund under way loses neither', async (name) => {
  const provider = await startProvider(name);
  const databaseUrl = await newDatabase();
  const server = await startServer({ env: { DATABASE_URL: databaseUrl, ...provider.env } });
  await server.admin.ok.put('/payment-settings', { account: provider.account });
  const event = await anEvent(server, { service: { price: { amountMinor: PRICE, currency: 'RUB' } } });
  const slot = await event.slot({ start: new Date(Date.now() + 7 * 86_400_000).toISOString(), capacity: 2 });
  async function sentToPay() {
    const { id } = await (await aPerson(server)).ok.post('/bookings', { slotId: slot.id });
    return { id, url: (await server.nobody.ok.post(`/pay/${id}/attempts`)).url };
  }
  const [paying, leaving] = [await sentToPay(), await sentToPay()];
  await provider.deliver(provider.pay(leaving.url), server.url);
  const [{ id: paymentId }] = (await server.admin.ok.get(`/bookings/${leaving.id}/ledger`)).entries;
  provider.failNext(/^POST .*refunds$/, { after: 'hang' });
  const cutOff = server.admin.post(`/bookings/${leaving.id}/refunds`, { paymentId }).catch(() => 'cut off');
  await expect.poll(() => provider.refunds, { timeout: 30_000 }).toHaveLength(1);
  await server.stop('SIGKILL');
  expect(await cutOff).toBe('cut off');
  provider.pay(paying.url);

  const world = await startWorld({ databaseUrl, env: provider.env, clock: testClock(Date.now() + 600_000) });
  await world.settle();
  expect((await world.admin.ok.get(`/bookings/${paying.id}`)).status).toBe('confirmed');
  const { entries } = await world.admin.ok.get(`/bookings/${leaving.id}/ledger`);
  expect(entries.map(({ kind }) => kind)).toEqual(['payment', 'refund']);
  expect(provider.refunds).toHaveLength(1);
});

test.each(PROVIDERS)('a failure just after the ledger is written never doubles a line from %s', async (name) => {
  const { world, provider, start, deliver, later, lines, ledger, refund } = await aClub(name, {
    env: { LOG_LEVEL: 'silent' },
  });
  async function withLastStepFailing(table, state, work) {
    const on = sql.table(table);
    await sql`ALTER TABLE ${on} ADD CONSTRAINT broken CHECK (state <> ${sql.lit(state)})`.execute(world.db);
    expect(await work()).toBe(500);
    await sql`ALTER TABLE ${on} DROP CONSTRAINT broken`.execute(world.db);
    await later('PT5M');
  }
  const notice = provider.pay(await start());
  await withLastStepFailing('payment_attempts', 'paid', () => deliver(notice));
  const [{ id: paymentId }] = (await ledger()).entries;
  await withLastStepFailing('payment_refunds', 'done', async () => (await refund({ paymentId })).status);
  expect(await lines()).toEqual([`payment ${PRICE}`, `refund ${PRICE}`]);
  expect((await ledger()).refunds).toEqual([]);
});
