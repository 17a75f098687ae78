// Families of three book the health week's 10,000 places, against 10,000 people who book alone.
import { hash } from 'node:crypto';
import { HEALTH_WEEK, openEvent, rushOn, seedPeople, tokenOf } from './harness/crowd.ts';
import { expectStatuses, interleave, type Load, reportRatio, ROUNDS, sendAll } from './harness/load.ts';
import { caughtUp, type Product, startProduct } from './harness/product.ts';

const FAMILIES = 3333;

export default async function orders(): Promise<void> {
  const owners = FAMILIES * (ROUNDS + 1);
  const forSingles = await startProduct({ seed: (pool) => seedPeople(pool, HEALTH_WEEK.people * (ROUNDS + 1)) });
  const forFamilies = await startProduct({
    async seed(pool) {
      await seedPeople(pool, owners);
      await pool.query(`
        INSERT INTO people (id, kind, owner_id, name, search_name, created_at)
        SELECT md5(n || ' ' || child)::uuid, 'dependant', md5(n::text)::uuid, 'Child', 'child', now()
        FROM generate_series(0, ${owners - 1}) AS n, generate_series(1, 2) AS child`);
    },
  });
  const { singles, families } = await interleave({
    singles: (round) => rushOn(forSingles, HEALTH_WEEK, round),
    families: (round) => familyRushOn(forFamilies, round),
  });
  reportRatio('places a second, in orders of three against singly', 3 * families.perSecond, singles.perSecond, '≥ 1.0');
}

async function familyRushOn(product: Product, round: number): Promise<Load> {
  const { slotIds, consentVersionId } = await openEvent(product, HEALTH_WEEK.slots, 12, { attendees: 'family' });
  const calls = Array.from({ length: FAMILIES }, (_, index) => {
    const owner = round * FAMILIES + index;
    const slotId = slotIds[(index * 7919) % slotIds.length];
    const items = [`${owner}`, `${owner} 1`, `${owner} 2`].map((name) => ({ slotId, attendeeId: idOf(name) }));
    return { path: '/orders', token: tokenOf(owner), body: { items, consentVersionId } };
  });
  const load = await sendAll(product.url, calls);
  await caughtUp(product);
  return expectStatuses(load, { 201: FAMILIES });
}

function idOf(name: string): string {
  return hash('md5', name).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}
