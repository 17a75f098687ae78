// What a cancellation costs with 10,000 people waiting, against one with 100. Each gives its place to the first in line.
import { openEvent, seedPeople, tokenOf } from './harness/crowd.ts';
import { expectStatuses, median, report, reportRatio, sendAll, timed } from './harness/load.ts';
import { caughtUp, type Product, startProduct } from './harness/product.ts';

const CANCELLATIONS = 200;

export default async function waitlist(): Promise<void> {
  const product = await startProduct({ seed: (pool) => seedPeople(pool, 12_000) });
  const queues = [await queueOf(product, 100, 0), await queueOf(product, 10_000, 1000)];
  await caughtUp(product);
  const times: number[][] = [[], []];
  for (let turn = 0; turn < CANCELLATIONS; turn++) {
    for (const [index, cancel] of queues.entries()) times[index]!.push(await cancel(turn));
  }
  const [short, long] = times.map(median) as [number, number];
  report('a cancellation with 100 waiting', `${short.toFixed(1)} ms`);
  report('a cancellation with 10,000 waiting', `${long.toFixed(1)} ms`);
  reportRatio('the long queue against the short', long, short, '≤ 3');
}

/** Returns a function that times one cancellation, and then tops the queue up again. */
async function queueOf(
  product: Product,
  length: number,
  firstPerson: number,
): Promise<(turn: number) => Promise<number>> {
  const { slotIds, serviceId, consentVersionId } = await openEvent(product, 1, CANCELLATIONS);
  let person = firstPerson;
  const bookings: { id: string }[] = [];
  while (bookings.length < CANCELLATIONS) {
    bookings.push(await product.call('POST', '/bookings', { slotId: slotIds[0], consentVersionId }, tokenOf(person++)));
  }
  const join = async (count: number): Promise<void> => {
    const calls = Array.from({ length: count }, () => ({
      path: '/waitlist',
      token: tokenOf(person++),
      body: { serviceId, consentVersionId },
    }));
    expectStatuses(await sendAll(product.url, calls), { 201: count });
  };
  await join(length);
  return async (turn) => {
    const time = await timed(() => product.call('POST', `/bookings/${bookings[turn]!.id}/cancel`, {}));
    await join(1);
    return time;
  };
}
