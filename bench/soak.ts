// Ten minutes of 50 people a second reading, booking and cancelling, on both databases at once. Memory must stay flat.
import { setTimeout as sleep } from 'node:timers/promises';
import { openEvent, seedPeople, tokenOf } from './harness/crowd.ts';
import { median, report } from './harness/load.ts';
import { memoryOf } from './harness/processes.ts';
import { type Product, startProduct } from './harness/product.ts';

const MINUTES = 10;
const PER_SECOND = 50;
const PEOPLE = 3000;

export default async function soak(): Promise<void> {
  const products = [];
  for (const embedded of [false, true])
    products.push(await startProduct({ embedded, seed: (pool) => seedPeople(pool, PEOPLE) }));
  await Promise.all(products.map(keepBusy));
}

async function keepBusy(product: Product): Promise<void> {
  const { call } = product;
  const { id, slotIds, consentVersionId } = await openEvent(product, 200, 10);
  const visit = async (person: number): Promise<void> => {
    const token = tokenOf(person);
    await call('GET', `/events/${id}/slots`, undefined, token);
    const booking = await call(
      'POST',
      '/bookings',
      { slotId: slotIds[person % slotIds.length], consentVersionId },
      token,
    );
    await call('POST', `/bookings/${booking.id}/cancel`, {}, token);
  };
  const byMinute: number[] = [];
  while (byMinute.length < MINUTES) {
    const samples: number[] = [];
    for (let second = 0; second < 60; second++) {
      const visits = Array.from({ length: PER_SECOND }, (_, index) => visit((second * PER_SECOND + index) % PEOPLE));
      await Promise.all([...visits, sleep(1000)]);
      samples.push(await memoryOf(product.child));
    }
    byMinute.push(Math.round(median(samples)));
  }
  report(`MB by minute, ${product.databaseUrl ? 'PostgreSQL' : 'embedded'}`, byMinute.join(' '));
}
