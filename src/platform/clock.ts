import { sql } from 'kysely';
import type { Db } from './database/database.ts';

/** The one source of time: the database's in production, the test's in tests. */
export interface Clock {
  now(): Date;
  /** Asks the database itself, for the rare comparison in which milliseconds between instances matter. */
  read(db: Db): Promise<Date>;
}

/** Counts on from the last reading, so that telling the time costs no statement and needs no connection. */
export function databaseClock(): Clock {
  let ahead = 0;
  return {
    now: () => new Date(Date.now() + ahead),
    async read(db) {
      const { rows } = await sql<{ now: Date }>`SELECT clock_timestamp() AS now`.execute(db);
      const { now } = rows[0]!;
      // The answer was in transit for a while, so a reading only ever runs late. Small lateness is not drift.
      const measured = now.getTime() - Date.now();
      if (measured > ahead || measured < ahead - 250) ahead = measured;
      return now;
    },
  };
}
