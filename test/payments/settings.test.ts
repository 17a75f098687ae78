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
  provider.keys.clear();
  const answers = [
    await admin.put('/payment-settings', { account: { ...provider.account, secretKey: `pk_${secretKey}` } }),
    await admin.put('/payment-settings', { account: { ...provider.account, secretKey } }),
    await nobody.post(`/pay/${hold.id}/attempts`),
    await admin.post('/payment-settings/check'),
  ];
  expect(answers.map(({ status }) => status)).toEqual([400, name === 'stripe' ? 400 : 200, 502, 200]);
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

/** Has the stand-in issue a key of this Stripe account, and gives the settings that use it. */
function withKey(provider, secretKey, shopId = provider.shopId) {
  provider.keys.set(`Bearer ${secretKey}`, shopId);
  return { account: { provider: 'stripe', secretKey } };
}

test.each([
  ['payments being turned off', () => ({ account: null })],
  [
    'a change of provider',
    () => ({ account: { provider: 'yookassa', shopId: '7', secretKey: 'test_another-shop', receipts: null } }),
  ],
  ['a change of account', (provider) => withKey(provider, 'sk_test_anotherAccount', 'acct_2Pool')],
  ['a change of account by a restricted key', (provider) => withKey(provider, 'rk_test_anotherAccount', 'acct_2Pool')],
])('payments under way, and their refunds, outlive %s', async (_, settings) => {
  const { world, provider, start, later, ledger, lines, refund } = await aClub('stripe');
  const url = await start();
  await world.admin.ok.put('/payment-settings', settings(provider));
  provider.pay(url);
  await later('PT1M');
  expect(await lines()).toEqual([`payment ${PRICE}`]);
  expect((await refund({ paymentId: (await ledger()).entries[0].id })).body.state).toBe('done');
});

test("another Stripe account takes the new payments, and not the old one's signing secret", async () => {
  const { world, provider, start } = await aClub('stripe');
  await start();
  const saved = await world.admin.ok.put(
    '/payment-settings',
    withKey(provider, 'sk_test_anotherAccount', 'acct_2Pool'),
  );
  expect(saved.account.hasWebhookSecret).toBe(false);
  await start();
  expect(provider.payments.map(({ shopId }) => shopId)).toEqual([provider.shopId, 'acct_2Pool']);
});

test.each(['sk_test_theNextKey', 'rk_test_theNextKey'])(
  '%s of the same account replaces a revoked key',
  async (key) => {
    const { world, provider, paid, refund } = await aClub('stripe');
    const { paymentId } = await paid();
    provider.keys.clear();
    expect((await world.admin.ok.put('/payment-settings', withKey(provider, key))).account.hasWebhookSecret).toBe(true);
    expect((await refund({ paymentId })).body.state).toBe('done');
  },
);

test('a Stripe key that cannot be placed is not saved, and other settings need no answer from Stripe', async () => {
  const { world, provider, start } = await aClub('stripe');
  const save = (settings) => world.admin.put('/payment-settings', settings);
  const mistyped = await save({ account: { provider: 'stripe', secretKey: 'sk_test_neverIssued' } });
  expect(mistyped.body.fields).toMatchObject([{ field: 'account.secretKey', reason: 'key_refused' }]);

  await start();
  const another = withKey(provider, 'rk_test_anotherAccount', 'acct_2Pool');
  provider.forbidden = /checkout/;
  expect((await save(another)).body.fields).toMatchObject([{ reason: 'key_account_unknown' }]);
  provider.failNext(/account/, 500, 500);
  expect((await save({ instructions: 'Or at the desk', account: { provider: 'stripe' } })).status).toBe(200);
  expect((await save(another)).status).toBe(502);
  await start();
  expect(provider.payments).toMatchObject([{ shopId: provider.shopId }]);
});

test('a key restricted to Checkout fails the check, yet the money it takes is recorded', async () => {
  const { world, provider, paid, booking } = await aClub('stripe');
  provider.forbidden = /refunds|payment_intent/;
  const saved = await world.admin.ok.put('/payment-settings', withKey(provider, 'rk_test_checkoutOnly'));
  expect(saved.account.failure).toMatchObject({ call: 'check', code: 'missing_rights payment_intents refunds' });
  await paid();
  expect((await booking()).status).toBe('confirmed');

  const failure = async () => (await world.admin.ok.post('/payment-settings/check')).account.failure;
  provider.forbidden = /^POST/;
  expect(await failure()).toMatchObject({ code: 'missing_rights checkout refunds' });
  provider.forbidden = null;
  expect(await failure()).toBeNull();
  expect([provider.payments.length, provider.refunds.length]).toEqual([1, 0]);
});

test.each(PROVIDERS)('a failed read at %s is shown until a read succeeds, whatever else does', async (name) => {
  const { world, provider, start, later, slot, event } = await aClub(name);
  const failure = async () => (await world.admin.ok.get('/payment-settings')).account.failure;
  provider.pay(await start());
  provider.failNext(/^GET/, 403);
  await later('PT1M');
  expect(await failure()).toMatchObject({ call: 'read' });

  const other = await event.slot({ start: new Date(Date.parse(slot.start) + 3_600_000).toISOString() });
  await start({}, (await (await aPerson(world)).ok.post('/bookings', { slotId: other.id })).id);
  expect(await failure()).toMatchObject({ call: 'read' });
  await later('PT1M');
  expect(await failure()).toBeNull();
});

test('an account that was replaced shows its failure while it has payments under way', async () => {
  const { world, provider, start, later } = await aClub('stripe');
  await world.admin.ok.put('/payment-settings', withKey(provider, 'sk_live_theFirstAccount'));
  await start();
  await world.admin.ok.put('/payment-settings', withKey(provider, 'sk_live_anotherAccount', 'acct_2Pool'));
  provider.keys.delete('Bearer sk_live_theFirstAccount');
  await later('PT1M');
  expect(await world.admin.ok.get('/payment-settings')).toMatchObject({
    account: { failure: null },
    formerFailures: [{ provider: 'stripe', call: 'read', code: 'invalid_credentials' }],
  });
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
