import type { Migration } from '../platform/database/migrate.ts';

export default {
  name: 'meetings',
  sql: `
    ALTER TABLE slot_resources
      -- The meetings that it takes, when that is not all of them. Unlike busy, this outlasts a withdrawal.
      ADD meetings tstzmultirange,
      -- False for one that only stands in.
      ADD regular boolean NOT NULL DEFAULT true;

    -- A register finds by this the pupils who have gone to another group.
    CREATE INDEX journal_moves ON journal ((data ->> 'fromSlotId')) WHERE kind = 'booking.moved';
  `,
} satisfies Migration;
