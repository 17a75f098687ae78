import type { Migration } from '../platform/database/migrate.ts';

export default {
  name: 'absences',
  sql: `
    -- The start of the visit that they lost: the waitlist gives them the time nearest to it.
    ALTER TABLE waitlist_entries ADD COLUMN displaced_from timestamptz;
    UPDATE waitlist_entries SET displaced_from = lower(times) FROM bookings WHERE bookings.id = displaced_booking_id;
  `,
} satisfies Migration;
