import type { Migration } from '../platform/database/migrate.ts';

export default {
  name: 'column-choices',
  sql: `
    -- What organisers have said of a file's columns and sheets, for the next file with the same headings.
    CREATE TABLE column_choices (
      signature text NOT NULL,
      -- Null for the roster, and for events that have no team.
      team_id uuid REFERENCES teams ON DELETE CASCADE,
      answers jsonb NOT NULL,
      UNIQUE NULLS NOT DISTINCT (signature, team_id)
    );
  `,
} satisfies Migration;
