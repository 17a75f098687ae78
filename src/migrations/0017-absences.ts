import type { Migration } from '../platform/database/migrate.ts';

export default {
  name: 'absences',
  sql: `
    -- On the wall clock of whichever location the specialist or room is wanted at. Times are minutes after midnight.
    CREATE TABLE absences (
      id uuid PRIMARY KEY,
      resource_id uuid NOT NULL REFERENCES resources ON DELETE CASCADE,
      first_date date NOT NULL,
      from_minute integer NOT NULL,
      last_date date NOT NULL,
      to_minute integer NOT NULL,
      CONSTRAINT absence_once UNIQUE (resource_id, first_date, from_minute, last_date, to_minute)
    );

    -- The start of the visit that they lost: the waitlist gives them the time nearest to it.
    ALTER TABLE waitlist_entries ADD COLUMN displaced_from timestamptz;
    UPDATE waitlist_entries SET displaced_from = lower(times) FROM bookings WHERE bookings.id = displaced_booking_id;
  `,
} satisfies Migration;
