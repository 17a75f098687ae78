import type { Migration } from '../platform/database/migrate.ts';

export default {
  name: 'access',
  sql: `
    -- The bookings for which staff added a place. It is counted in the capacity, and goes when its booking leaves.
    ALTER TABLE slots ADD COLUMN extra_for jsonb NOT NULL DEFAULT '[]';

    -- 0.1.0 noted such a place as a change of the slot, followed in the same turn by the booking.
    WITH changes AS (
      SELECT id, kind, subject_id,
        CASE WHEN lead(kind) OVER turn = 'booking.created' AND lead(data ->> 'slotId') OVER turn = subject_id::text
          THEN lead(subject_id) OVER turn END AS booking_id
      FROM journal WHERE kind IN ('slot.changed', 'booking.created') AND actor_id IS NOT NULL
      WINDOW turn AS (PARTITION BY event_id, at, actor_id ORDER BY id)
    ), edits AS (
      SELECT subject_id, max(id) AS id FROM changes WHERE kind = 'slot.changed' AND booking_id IS NULL GROUP BY subject_id
    ), extras AS (
      SELECT bookings.slot_id, jsonb_agg(bookings.id) AS booking_ids
      FROM changes LEFT JOIN edits USING (subject_id) JOIN bookings ON bookings.id = changes.booking_id
      WHERE kind = 'slot.changed' AND changes.id > coalesce(edits.id, 0)
        AND bookings.slot_id = subject_id AND status IN ('held', 'confirmed')
      GROUP BY bookings.slot_id
    )
    UPDATE slots SET extra_for = booking_ids FROM extras WHERE slots.id = extras.slot_id;
  `,
} satisfies Migration;
