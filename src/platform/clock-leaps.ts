import { LEAP_MS } from './clock.ts';
import type { Db } from './database/database.ts';
import type { Platform } from './platform.ts';

// A long stop cannot be told from a wrong clock. Most work cannot wait to find out, but erasing for good can.

const PROBATION_MS = 7 * 86_400_000;

/** Stores the clock's leap, so that it outlives a restart and is known to every instance. */
export async function keepLeap({ db, clock: { leap } }: Platform): Promise<void> {
  if (!leap) return;
  await db
    .insertInto('clockLeaps')
    .values({ landedAt: leap.landedAt, leftAt: await withoutLeaps(db, leap.leftAt) })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** The time that it has surely come to: a leap counts only a week after it. */
export async function surelyReached(platform: Platform): Promise<Date> {
  const now = platform.clock.now();
  await keepLeap(platform);
  return withoutLeaps(platform.db, now);
}

async function withoutLeaps(db: Db, time: Date): Promise<Date> {
  const leaps = await db
    .selectFrom('clockLeaps')
    .selectAll()
    // A clock that is set back a little has not undone its leap.
    .where('landedAt', '<', new Date(time.getTime() + LEAP_MS))
    .where('landedAt', '>', new Date(time.getTime() - PROBATION_MS))
    .execute();
  const lengths = leaps.map(({ leftAt, landedAt }) => landedAt.getTime() - leftAt.getTime());
  // Each includes those that were on probation when it began.
  return new Date(time.getTime() - Math.max(0, ...lengths));
}
