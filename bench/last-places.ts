// 1,000 people want one slot of 20. Exactly 20 must get it, or the run stops.
import { startBaseline } from './harness/baselines.ts';
import { type Rush, rushOn, seedPeople } from './harness/crowd.ts';
import { interleave, reportRatio, ROUNDS } from './harness/load.ts';
import { startProduct } from './harness/product.ts';

const LAST_PLACES: Rush = { people: 1000, slots: 1, capacity: 20 };
/** One run is too short to warm a program up, so each contestant has this many first. */
const WARM_UPS = 10;

export default async function lastPlaces(): Promise<void> {
  const bare = await startBaseline('floor');
  const product = await startProduct({
    seed: (pool) => seedPeople(pool, LAST_PLACES.people * (WARM_UPS + ROUNDS + 1)),
  });
  for (let round = 0; round < WARM_UPS; round++) {
    await bare(LAST_PLACES, round);
    await rushOn(product, LAST_PLACES, round);
  }
  const { floor, postgres } = await interleave({
    floor: (round) => bare(LAST_PLACES, WARM_UPS + round),
    postgres: (round) => rushOn(product, LAST_PLACES, WARM_UPS + round),
  });
  reportRatio('answers against the floor', postgres.perSecond, floor.perSecond, '≥ 1.0');
}
