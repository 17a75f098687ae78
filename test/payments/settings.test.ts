import { pino } from 'pino';
import { expect, test } from 'vitest';
import { anEvent, aPerson, staffMember } from '../support/builders.ts';
import { aClub, PRICE, PROVIDERS } from './club.ts';

test.each(PROVIDERS)('a key for %s is never shown again or logged, even when it is refused', async (name) => {
  const logged = [];
  const log = pino({ level: 'debug' }, { write: (line) => logged.push(line) });
  const { world, provider, hold } = await aClub(name, { log });
  const { admin, nobody, db } = world;
  expect((await admin.ok.post('/payment-settings/check')).account).toMatchObject({ test: true, failure: null });

  const secretKey = `${provider.account.secretKey}Mistyped`;
  const answers = [
    await admin.put('/payment-settings', { account: { ...provider.account, secretKey: `pk_${secretKey}` } }),
    await admin.put('/payment-settings', { account: { ...provider.account, secretKey } }),
    await nobody.post(`/pay/${hold.id}/attempts`),
    await admin.post('/payment-settings/check'),
  ];
  expect(answers.map(({ status }) => status)).toEqual([400, 200, 502, 200]);
  expect(answers[3].body.account.failure.code).toBe('invalid_credentials');
  const journal = await db.selectFrom('journal').selectAll().execute();
  expect(logged.join()).toContain('a payment provider failed');
  expect(JSON.stringify([answers.map(({ body }) => body), logged, journal])).not.toMatch(/test_the|whsec_/);
});

test('a key that is left out is kept, but only for the same shop', async () => {
  const { world, provider, start } = await aClub('yookassa');
  const { secretKey, ...account } = provider.account;
  await world.admin.ok.put('/payment-settings', { instructions: 'Or at the desk', account });
  expect(await start()).toContain(provider.url);
  const { body } = await world.admin.put('/payment-settings', { account: { ...account, shopId: '7' } });
  expect(body.fields[0].field).toBe('account.secretKey');
});

test('payments under way, and their refunds, outlive a change of provider', async () => {
  const { world, provider, start, later, ledger, refund } = await aClub('stripe');
  const url = await start();
  await world.admin.ok.put('/payment-settings', { account: null });
  provider.pay(url);
  await later('PT1M');
  expect((await refund({ paymentId: (await ledger()).entries[0].id })).body.state).toBe('done');
});

test("a team has its own settings, and its money never goes to the installation's account", async () => {
  const { world, page } = await aClub('yookassa');
  const [pool, choir] = await Promise.all(['Pool', 'Choir'].map((name) => world.admin.ok.post('/teams', { name })));
  const owner = await staffMember(world, 'admin', { teamId: pool.id });
  await owner.ok.put(`/teams/${pool.id}/payment-settings`, { instructions: 'Pay at the pool', account: null });
  expect((await owner.get(`/teams/${choir.id}/payment-settings`)).status).toBe(404);
  expect((await owner.get('/payment-settings')).status).toBe(403);

  const event = await anEvent(world, { teamId: pool.id, service: { price: { amountMinor: PRICE, currency: 'RUB' } } });
  const { id } = await (await aPerson(world)).ok.post('/bookings', { slotId: (await event.slot()).id });
  expect(await page(id)).toMatchObject({ payable: true, online: null, instructions: 'Pay at the pool' });
  expect((await world.nobody.post(`/pay/${id}/attempts`)).body.reason).toBe('no_provider');
});
