// Memory at rest, on both databases, after a start on an installation that has data.
import { setTimeout as sleep } from 'node:timers/promises';
import { openEvent, seedPeople } from './harness/crowd.ts';
import { report } from './harness/load.ts';
import { memoryOf } from './harness/processes.ts';
import { startProduct } from './harness/product.ts';

export default async function memory(): Promise<void> {
  const products = [];
  for (const embedded of [false, true]) {
    const product = await startProduct({ embedded, seed: (pool) => seedPeople(pool, 700) });
    await openEvent(product, 1000, 1);
    products.push(product);
  }
  await sleep(45_000);
  for (const { child, databaseUrl } of products) {
    const [name, target] = databaseUrl ? ['PostgreSQL', 150] : ['embedded', 500];
    report(`at rest, ${name}`, `${(await memoryOf(child)).toFixed(0)} MB (target ≤ ${target})`);
  }
}
