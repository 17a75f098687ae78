import type { Migration } from '../platform/database/migrate.ts';

export default {
  name: 'privacy',
  sql: `
    -- The destruction log, and the list of erasures still to finish. No foreign keys: it outlives what it speaks of.
    CREATE TABLE erasures (
      id uuid PRIMARY KEY,
      -- A person's id or, with a source, the desk's key for that source's person.
      subject_id text NOT NULL,
      -- Set when only their data for this event was erased.
      event_id uuid,
      source_id uuid,
      reason text NOT NULL,
      actor_id uuid,
      requested_at timestamptz NOT NULL,
      finished_at timestamptz
    );
    CREATE INDEX erasures_unfinished ON erasures (id) WHERE finished_at IS NULL;
    CREATE INDEX erasures_subject ON erasures (subject_id);
  `,
} satisfies Migration;
