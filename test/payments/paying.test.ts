import { describe, expect, test } from 'vitest';
import { aPerson } from '../support/builders.ts';
import { aClub, PRICE, PROVIDERS } from './club.ts';

const CREATE = /^POST .*(payments|sessions)$/;
const READ = /^GET .*(payments|sessions)\//;

describe.each(PROVIDERS)('paying through %s', (name) => {
  test("only the provider's word confirms, and repeated or reordered notices add nothing", async () => {
    const { world, provider, hold, start, deliver, booking, lines, page } = await aClub(name);
    const url = await start();
    expect(await start()).toBe(url);
    const [payment] = provider.payments;
    const early = provider.notice('payment.canceled', { ...payment, status: 'canceled' });

    const untrue = provider.notice('payment.succeeded', { ...payment, status: 'succeeded', payment_status: 'paid' });
    expect(await deliver(untrue)).toBe(200);
    expect(await world.nobody.ok.post(`/pay/${hold.id}/check`)).toMatchObject({ state: 'held', lastAttempt: 'open' });
    expect(await lines()).toEqual([]);

    const notice = provider.pay(url);
    expect(await Promise.all([notice, notice, early, notice].map((one) => deliver(one)))).toEqual([200, 200, 200, 200]);
    expect(await deliver(early)).toBe(200);
    expect(await booking()).toMatchObject({ status: 'confirmed', bill: { paidMinor: PRICE, dueMinor: 0 } });
    expect(await lines()).toEqual([`payment ${PRICE}`]);
    expect(await page()).toMatchObject({ state: 'confirmed', payable: false, lastAttempt: 'paid' });
  });

  test('a lost answer is asked for again under the same key, and a failing provider costs nothing', async () => {
    const { world, provider, hold, start, page } = await aClub(name);
    provider.failNext(CREATE, 500, 500);
    const failed = await world.nobody.post(`/pay/${hold.id}/attempts`);
    expect(failed).toMatchObject({ status: 502, body: { code: 'upstream_failed' } });
    expect(await page()).toMatchObject({ state: 'held', payable: true });
    expect((await world.admin.ok.get('/payment-settings')).account.failure.code).toBe('internal_server_error');

    provider.failNext(CREATE, { after: 500 });
    await start();
    const [lost, repeated] = provider.calls.slice(-2);
    expect(repeated).toEqual(lost);
    expect(provider.payments).toHaveLength(1);
    expect((await world.admin.ok.get('/payment-settings')).account.failure).toBeNull();
  });

  test('a provider that never answers is given up on, and its notice still finds the attempt', async () => {
    const { world, provider, hold, deliver, booking } = await aClub(name, { env: { PAYMENT_TIMEOUT_MS: '1000' } });
    provider.failNext(CREATE, { after: 'hang' }, 500);
    expect((await world.nobody.post(`/pay/${hold.id}/attempts`)).status).toBe(502);
    const notice = provider.pay(provider.payments[0].id);
    // Like a provider, send it again until it is taken: the short timeout may catch a busy machine.
    await expect.poll(() => deliver(notice), { timeout: 30_000 }).toBe(200);
    expect((await booking()).status).toBe('confirmed');
  });

  test('a payment whose notice never comes, or cannot be checked, is found by the job', async () => {
    const { provider, start, deliver, booking, later, lines } = await aClub(name);
    const notice = provider.pay(await start());
    provider.failNext(READ, 500, 500, 429, 429);
    expect(await deliver(notice)).toBe(502);
    await later('PT1M');
    expect((await booking()).status).toBe('held');
    await later('PT1M');
    await later('PT1M');
    expect((await booking()).status).toBe('confirmed');

    const aboutIt = () => provider.calls.filter(({ call }) => call.includes(provider.payments[0].id));
    const asked = aboutIt().length;
    await later('PT2H');
    expect(aboutIt()).toHaveLength(asked);
    expect(await lines()).toEqual([`payment ${PRICE}`]);
  });

  test('a declined payment can be tried again, and someone who has paid is not sent to pay twice', async () => {
    const { world, provider, hold, start, deliver, page } = await aClub(name);
    const first = await start();
    await deliver(provider.decline(first));
    expect(await page()).toMatchObject({ state: 'held', lastAttempt: 'failed' });
    const second = await start();
    expect(second).not.toBe(first);

    provider.pay(second);
    const { body } = await world.nobody.post(`/pay/${hold.id}/attempts`);
    expect(body).toMatchObject({ code: 'wrong_state', reason: 'not_payable', state: 'confirmed' });
  });

  test('another amount or currency is recorded as it came and confirms nothing', async () => {
    const { provider, start, deliver, booking, ledger } = await aClub(name);
    await deliver(provider.pay(await start(), { amountMinor: PRICE, currency: 'EUR' }));
    await deliver(provider.pay(await start(), { amountMinor: 100_000, currency: 'RUB' }));
    expect(await booking()).toMatchObject({ status: 'held', bill: { paidMinor: 100_000, dueMinor: 380_000 } });
    await deliver(provider.pay(await start()));
    const amounts = (await ledger()).entries.map((line) => `${line.amountMinor} ${line.currency}`);
    expect(amounts).toEqual(['480000 EUR', '100000 RUB', '380000 RUB']);
    expect((await booking()).status).toBe('confirmed');
  });

  test('late money confirms while the place is free, and is owed back once it is not', async () => {
    const { world, provider, event, slot, start, deliver, booking, later } = await aClub(name);
    const other = await event.slot({ start: '2027-04-06T10:00:00+03:00' });
    const boris = await aPerson(world);
    const his = await boris.ok.post('/bookings', { slotId: other.id });
    const pages = [await start(), await start({}, his.id)];
    await later('PT25H');
    await (await aPerson(world)).ok.post('/bookings', { slotId: slot.id });

    for (const url of pages) await deliver(provider.pay(url));
    expect(await booking()).toMatchObject({ status: 'expired', bill: { owedBackMinor: PRICE } });
    expect(await booking(his.id)).toMatchObject({ status: 'confirmed', bill: { owedBackMinor: 0 } });
    await world.settle();
    const { items } = await world.admin.ok.get('/tasks?state=open');
    expect(items.filter(({ kind }) => kind === 'REFUND')).toHaveLength(1);
  });
});

describe('notices', () => {
  test("Stripe's must be signed, and lately", async () => {
    const { clock, provider, start, deliver, booking } = await aClub('stripe');
    const notice = provider.pay(await start());
    const signed = provider.sign(notice);
    expect(await deliver(notice, {})).toBe(400);
    expect(await deliver(`${notice} `, signed)).toBe(400);
    clock.advance('PT6M');
    expect(await deliver(notice, signed)).toBe(400);
    expect((await booking()).status).toBe('held');
  });

  test("somebody else's sale is acknowledged, and what is no notice is refused", async () => {
    const { provider, deliver } = await aClub('yookassa');
    expect(await deliver(provider.notice('payment.succeeded', { id: 'x', metadata: { order: '17' } }))).toBe(200);
    expect(await deliver(provider.notice('refund.succeeded', { id: 'x', payment_id: 'y\0' }))).toBe(200);
    for (const body of ['', 'null', '{"object":1}']) expect(await deliver(body)).toBe(400);
    expect(provider.calls).toEqual([]);
  });

  test('a bank debit through Stripe counts when it clears, and not when its session completes', async () => {
    const { provider, start, deliver, page } = await aClub('stripe');
    const url = await start();
    await deliver(provider.pay(url, { debit: 'processing' }));
    expect(await page()).toMatchObject({ state: 'held', lastAttempt: 'open' });
    await deliver(provider.pay(url, { debit: 'requires_payment_method' }));
    expect(await page()).toMatchObject({ state: 'held', lastAttempt: 'failed' });
  });
});

describe("YooKassa's receipts", () => {
  test('go to the address on record, or to one that the payer types', async () => {
    const { world, provider, event, hold, start, page } = await aClub('yookassa', {
      account: { receipts: { vatCode: 11, taxSystemCode: 2 } },
    });
    await start();
    expect(provider.payments[0].receipt).toEqual({
      customer: { email: 'anna@example.com' },
      tax_system_code: 2,
      items: [
        {
          description: `Morning yoga, Spring term (${hold.code})`,
          quantity: 1,
          amount: { value: '4800.00', currency: 'RUB' },
          vat_code: 11,
          payment_subject: 'service',
          payment_mode: 'full_prepayment',
          measure: 'piece',
        },
      ],
    });

    const boris = await aPerson(world, { phone: '+79007654321' });
    const { id } = await boris.ok.post('/bookings', { slotId: (await event.slot()).id });
    expect((await page(id)).online.receiptEmail).toBe('required');
    expect((await world.nobody.post(`/pay/${id}/attempts`)).body.fields[0].field).toBe('email');
    await start({ email: 'boris@example.com' }, id);
    const receipts = { vatCode: 1, emailOnly: false };
    await world.admin.ok.put('/payment-settings', { account: { ...provider.account, receipts } });
    await start({}, id);
    expect(provider.payments.slice(1).map(({ receipt }) => receipt.customer)).toEqual([
      { email: 'boris@example.com' },
      { phone: '79007654321' },
    ]);
  });

  test('forget their addressee on erasure, while money on its way is still recorded', async () => {
    const club = await aClub('yookassa', { account: { receipts: { vatCode: 1 } } });
    const url = await club.start();
    await club.world.admin.ok.post(`/people/${club.anna.id}/erase`);
    await club.deliver(club.provider.pay(url));
    const attempts = await club.world.db.selectFrom('paymentAttempts').selectAll().execute();
    expect(JSON.stringify(attempts)).not.toMatch(/anna|yoga/);
    expect(await club.lines()).toEqual([`payment ${PRICE}`]);
  });
});
