import type { Migration } from '../platform/database/migrate.ts';

export default {
  name: 'roster',
  sql: `
    -- The engine takes deactivated people out of a queue when it looks at them.
    INSERT INTO reconsiderations (id, event_id, person_id)
    SELECT gen_random_uuid(), event_id, person_id
    FROM waitlist_entries JOIN people ON people.id = person_id
    WHERE status IN ('waiting', 'offered') AND NOT active;
  `,
} satisfies Migration;
