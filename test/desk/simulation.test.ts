import fc from 'fast-check';
import { expect, test } from 'vitest';
import { aRow, aSource } from '../support/hold-source.ts';
import { startWorld } from '../support/world.ts';

const HOLDS = 10_000;
const POLLS = 40;
const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
/** Long enough for holds to enter and leave the window between polls, at both edges. */
const STEP = 16 * HOUR;
const SKEW = 50 * MINUTE;

/** People take a place, and may take it again after a lapse. Half pay, on time or late. */
function makeHolds(start, random) {
  const holds = [];
  for (let person = 0; holds.length < HOLDS; person++) {
    let previous;
    do {
      const heldAt = previous ? previous.until + random(2 * HOUR, 30 * HOUR) : start + random(0, (POLLS - 6) * STEP);
      // A second hold that ends beyond the window would hide the first, which no poller can tell from a payment.
      const until = heldAt + random(HOUR, (previous ? 47 : 60) * HOUR);
      const paidAt = random(0, 1) ? random(heldAt, until + HOUR) : Infinity;
      const hold = { id: `h${holds.length}`, person, heldAt, until, paidAt, replacedAt: Infinity };
      if (previous) Object.assign(previous, { replacedAt: heldAt, next: hold });
      holds.push((previous = hold));
    } while (previous.paidAt === Infinity && random(0, 4) === 0 && holds.length < HOLDS);
  }
  return holds;
}

function listed(holds, now, itsNow) {
  return holds
    .filter((hold) => hold.heldAt <= now && now < hold.paidAt && now < hold.replacedAt)
    .filter((hold) => Math.abs(hold.until - itsNow) <= 48 * HOUR)
    .map(({ id, person, until }) =>
      aRow(id, { personId: person, heldUntil: new Date(until).toISOString(), expired: until <= itsNow }),
    );
}

test('10,000 holds through outages, broken answers, a skewed clock and two instances', async () => {
  const draws = fc.sample(fc.noBias(fc.nat()), { seed: 20_271_005, numRuns: 6 * HOLDS });
  const random = (from, to) => from + Math.floor((draws.pop() / 2 ** 31) * (to - from + 1));
  const world = await startWorld();
  const instances = [world, await startWorld({ databaseUrl: world.databaseUrl, clock: world.clock })];
  const source = await aSource(world);
  const start = world.clock.now().getTime();
  const holds = makeHolds(start, random);
  const byId = new Map(holds.map((hold) => [hold.id, hold]));

  const faults = [
    (response) => response.writeHead(503).end('[]'),
    (response) => response.destroy(),
    (response, whole) => response.write(JSON.stringify(whole).slice(0, 500), () => response.destroy()),
    (response, whole) => response.end(JSON.stringify(whole).slice(0, -20)),
    (response, whole) => response.end(JSON.stringify({ ...whole, rows: whole.rows.slice(3) })),
  ];
  const outcomes = new Set();
  for (let step = 1; step <= POLLS; step++) {
    const now = start + step * STEP + random(0, HOUR);
    const itsNow = now + random(-SKEW, SKEW);
    const rows = listed(holds, now, itsNow);
    const whole = { rows, total: rows.length, asOf: new Date(itsNow) };
    const fault = step % 4 === 0 && faults[(step / 4) % faults.length];
    source.answer = fault ? (response) => fault(response, whole) : random(0, 1) ? whole : rows;
    world.clock.set(now);
    const results = await Promise.all(instances.map(({ admin }) => admin.ok.post(`/hold-sources/${source.id}/poll`)));
    for (const { outcome } of results) outcomes.add(outcome);
    if (results.some(({ outcome }) => outcome === 'held_back'))
      await world.admin.ok.post(`/hold-sources/${source.id}/confirm`);
  }

  // The history has every closing, even one that was reversed later.
  const closings = await world.db
    .selectFrom('taskHistory')
    .innerJoin('tasks', 'tasks.id', 'taskId')
    .select(['holdId', 'at', 'evidence'])
    .where('what', '=', 'closed')
    .execute();
  const presumed = closings.filter(({ evidence }) => evidence.reason === 'presumed_paid');
  // Someone who held the place again and paid between two polls has paid for that place.
  const paidBy = (hold, at) => Boolean(hold) && (hold.paidAt <= at || paidBy(hold.next, at));
  expect(presumed.filter(({ holdId, at }) => !paidBy(byId.get(holdId), at))).toEqual([]);
  expect(presumed.length).toBeGreaterThan(HOLDS / 10);

  const tasks = await world.db.selectFrom('tasks').select(['holdId', 'kind', 'state']).execute();
  expect(new Set(tasks.map((task) => task.kind + task.holdId)).size).toBe(tasks.length);
  const open = tasks.filter((task) => task.state === 'open');
  expect(new Set(open.map((task) => byId.get(task.holdId).person)).size).toBe(open.length);
  expect([...outcomes]).toEqual(expect.arrayContaining(['applied', 'failed']));
}, 180_000);
