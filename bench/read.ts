// 10,000 signed-in people each read a list of 200 slots.
import { startBaseline } from './harness/baselines.ts';
import { HEALTH_WEEK, openEvent, seedPeople, tokenOf } from './harness/crowd.ts';
import { expectStatuses, interleave, reportRatio, sendAll } from './harness/load.ts';
import { startProduct } from './harness/product.ts';

export default async function read(): Promise<void> {
  const { people } = HEALTH_WEEK;
  const bare = await startBaseline('floor');
  const product = await startProduct({ seed: (pool) => seedPeople(pool, people) });
  const event = await openEvent(product, 200, 10);
  const calls = Array.from({ length: people }, (_, person) => ({
    path: `/events/${event.id}/slots`,
    token: tokenOf(person),
  }));
  const { floor, reads } = await interleave({
    floor: (round) => bare(HEALTH_WEEK, round),
    reads: async () => expectStatuses(await sendAll(product.url, calls), { 200: people }),
  });
  reportRatio("reads against the floor's bookings", reads.perSecond, floor.perSecond, '≥ 1.0');
}
