// 5,000 pages follow an event while it takes 200 bookings a second. One page in ten has stopped reading.
import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { openEvent, seedPeople, tokenOf } from './harness/crowd.ts';
import { percentile, report } from './harness/load.ts';
import { atEnd, memoryOf } from './harness/processes.ts';
import { startProduct } from './harness/product.ts';

const STREAMS = 5000;
const STALLED = 500;
const PER_SECOND = 200;
const SECONDS = 30;
const SLOTS = 1000;

export default async function streams(): Promise<void> {
  const product = await startProduct({ seed: (pool) => seedPeople(pool, PER_SECOND * SECONDS) });
  const { id, slotIds, consentVersionId } = await openEvent(product, SLOTS, 10);

  // Every stream gets the same messages in the same order, so one is parsed and the rest note when each arrived.
  const lastArrival: number[] = [];
  const arrivals: number[] = [];
  let text = '';
  for (let person = 0; person < STREAMS + STALLED; person++) {
    const request = get(`${product.url}/api/v1/events/${id}/live`, {
      agent: false,
      headers: { authorization: `Bearer ${tokenOf(person)}` },
    });
    const [stream] = (await once(request, 'response')) as [IncomingMessage];
    atEnd(async () => stream.destroy());
    stream.on('error', () => undefined);
    if (person >= STREAMS) continue;
    let seen = 0;
    stream.on('data', (chunk: Buffer) => {
      if (person === 0) text += chunk.toString();
      for (let at = chunk.indexOf('}\n'); at >= 0; at = chunk.indexOf('}\n', at + 1), seen++) {
        lastArrival[seen] = performance.now();
        arrivals[seen] = (arrivals[seen] ?? 0) + 1;
      }
    });
  }
  const before = await memoryOf(product.child);

  const started = performance.now();
  const booked = await Promise.all(
    Array.from({ length: PER_SECOND * SECONDS }, async (_, person) => {
      await sleep(started + (person * 1000) / PER_SECOND - performance.now());
      const slotId = slotIds[person % SLOTS]!;
      await product.call('POST', '/bookings', { slotId, consentVersionId }, tokenOf(person));
      return { slotId, free: 9 - Math.floor(person / SLOTS), at: performance.now() };
    }),
  );
  await sleep(3000);

  const messages = Array.from(
    text.matchAll(/^data: (.*)$/gm),
    ([, json]) => JSON.parse(json!) as { free: Record<string, number> },
  );
  if (arrivals.some((count) => count !== STREAMS)) throw new Error('A stream missed a message');
  const delays = booked.map(({ slotId, free, at }) => {
    const arrival = lastArrival[messages.findIndex((message) => (message.free[slotId] ?? Infinity) <= free)];
    if (arrival === undefined) throw new Error('A booking was never pushed');
    return arrival - at;
  });
  const [usual, worst] = [0.5, 1].map((share) => percentile(delays, share).toFixed(0));
  report('from a booking to the last of the streams', `median ${usual} ms, worst ${worst} ms (target ≤ 1000)`);
  report(
    'memory with the streams open, before and after',
    `${before.toFixed(0)} MB, ${(await memoryOf(product.child)).toFixed(0)} MB`,
  );
}
