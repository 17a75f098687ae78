import { anEvent, aPerson } from '../support/builders.ts';
import { startProvider } from '../support/payment-providers.ts';
import { startWorld, testClock } from '../support/world.ts';

export const PRICE = 480_000;
export const PROVIDERS = ['yookassa', 'stripe'];

/** A club that sells one place in morning yoga through this provider's stand-in, and Anna's hold on that place. */
export async function aClub(name, { account, env, ...options } = {}) {
  const clock = testClock();
  const provider = await startProvider(name, { clock });
  const world = await startWorld({ listen: true, clock, env: { ...provider.env, ...env }, ...options });
  await world.admin.ok.put('/payment-settings', { account: { ...provider.account, ...account } });
  const service = { name: 'Morning yoga', price: { amountMinor: PRICE, currency: 'RUB' } };
  const event = await anEvent(world, { title: 'Spring term', service });
  const slot = await event.slot();
  const anna = await aPerson(world, { name: 'Anna Orlova', email: 'anna@example.com', phone: '+79001234567' });
  const hold = await anna.ok.post('/bookings', { slotId: slot.id });
  const { admin, nobody } = world;
  const club = {
    world,
    clock,
    provider,
    event,
    slot,
    anna,
    hold,
    page: (id = hold.id) => nobody.ok.get(`/pay/${id}`),
    start: async (body = {}, id = hold.id) => (await nobody.ok.post(`/pay/${id}/attempts`, body)).url,
    deliver: (notice, headers) => provider.deliver(notice, world.url, headers),
    booking: (id = hold.id) => admin.ok.get(`/bookings/${id}`),
    ledger: (id = hold.id) => admin.ok.get(`/bookings/${id}/ledger`),
    lines: async (id) => (await club.ledger(id)).entries.map(({ kind, amountMinor }) => `${kind} ${amountMinor}`),
    refund: (body, key) => admin.post(`/bookings/${hold.id}/refunds`, body, key ? { 'idempotency-key': key } : {}),
    async later(duration) {
      clock.advance(duration);
      await world.settle();
    },
    /** Pays the hold in full, and gives the provider's page and the ledger's payment. */
    async paid() {
      const url = await club.start();
      await club.deliver(provider.pay(url));
      return { url, paymentId: (await club.ledger()).entries[0].id };
    },
  };
  return club;
}
