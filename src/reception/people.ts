import { sql } from 'kysely';

/** Joins `bookings` to the attendee as `people` and to their `owners`. Both are empty once the data is erased. */
export const ATTENDEE_AND_OWNER = sql`
  LEFT JOIN people ON people.id = bookings.person_id AND people.erased_at IS NULL AND NOT bookings.erased
  LEFT JOIN people AS owners ON owners.id = bookings.owner_id AND owners.erased_at IS NULL AND NOT bookings.erased`;

export const OWNER_NAME = sql`CASE WHEN bookings.owner_id <> bookings.person_id THEN owners.name END`;
