import type { Migration } from '../platform/database/migrate.ts';

export default {
  name: 'roster',
  sql: `
    -- Keyed hashes by which a roster's row is known to be about someone whose data was erased.
    CREATE TABLE erased_members (hash text PRIMARY KEY);

    ALTER TABLE slots ADD COLUMN after_midnight boolean NOT NULL DEFAULT false;

    -- The engine takes deactivated people out of a queue when it looks at them.
    INSERT INTO reconsiderations (id, event_id, person_id)
    SELECT gen_random_uuid(), event_id, person_id
    FROM waitlist_entries JOIN people ON people.id = person_id
    WHERE status IN ('waiting', 'offered') AND NOT active;
  `,
} satisfies Migration;
