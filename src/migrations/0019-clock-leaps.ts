import type { Migration } from '../platform/database/migrate.ts';

export default {
  name: 'clock-leaps',
  sql: `
    -- Time that passed by the clock, but that no running instance saw pass.
    CREATE TABLE clock_leaps (landed_at timestamptz PRIMARY KEY, left_at timestamptz NOT NULL);
  `,
} satisfies Migration;
