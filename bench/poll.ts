// Polls of 10,000 rows: all new, all unchanged, all lapsed, and half of them paid.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { median, report, ROUNDS, timed } from './harness/load.ts';
import { caughtUp, startProduct } from './harness/product.ts';

const ROWS = 10_000;

export default async function poll(): Promise<void> {
  const product = await startProduct();
  let answer = '';
  const source = createServer((_request, response) => response.end(answer)).listen(0, '127.0.0.1');
  await once(source, 'listening');
  const url = `http://127.0.0.1:${(source.address() as AddressInfo).port}/`;

  const live = Array.from({ length: ROWS }, (_, n) => ({
    holdId: `hold-${n}`,
    personId: `person-${n}`,
    personName: `Иванова Анна ${n}`,
    phone: `8 900 ${1_000_000 + n}`,
    groupId: `group-${n % 200}`,
    groupName: `Утренняя йога ${n % 200}`,
    priceMinor: 480_000,
    heldUntil: new Date(Date.now() + n * 8000).toISOString(),
    expired: false,
  }));
  const lapsed = live.map((row) => ({ ...row, expired: true }));
  const steps = { 'all new': live, unchanged: live, 'all lapsed': lapsed, 'half paid': lapsed.slice(ROWS / 2) };

  const times = new Map(Object.keys(steps).map((name) => [name, [] as number[]]));
  for (let round = 0; round < ROUNDS; round++) {
    // Paused, so that it is polled only when asked.
    const { id } = await product.call('POST', '/hold-sources', { name: 'Club', url, paused: true });
    for (const [name, rows] of Object.entries(steps)) {
      answer = JSON.stringify({ rows, total: rows.length });
      const ms = await timed(async () => {
        const { outcome } = await product.call<{ outcome: string }>('POST', `/hold-sources/${id}/poll`, {});
        if (outcome !== 'applied') throw new Error(`The poll's outcome was ${outcome}`);
      });
      times.get(name)!.push(ms);
      await caughtUp(product);
    }
  }
  source.close();
  for (const [name, runs] of times) {
    report(`a poll of 10,000 holds, ${name}`, `${median(runs).toFixed(0)} ms (target < 5000)`);
  }
}
