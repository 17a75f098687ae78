import { domainToUnicode } from 'node:url';
import type { Migration } from '../platform/database/migrate.ts';

export default {
  name: 'mail',
  sql: `
    -- A slot as notices described it. The id is a digest of the rest, so a thousand notices share one row.
    CREATE TABLE notice_visits (
      id uuid PRIMARY KEY,
      event_id uuid NOT NULL REFERENCES events ON DELETE CASCADE,
      visit jsonb NOT NULL
    );

    ALTER TABLE notices
      ADD COLUMN visit_id uuid,
      ADD COLUMN former_visit_id uuid,
      -- What was left to pay for a hold.
      ADD COLUMN due_minor bigint,
      -- The other sums that it names, with their currency.
      ADD COLUMN sums jsonb,
      -- Its calendar entry's SEQUENCE. Null when it tells of no change to a booking.
      ADD COLUMN sequence integer,
      -- The first notice of a message about several bookings. Only that one has deliveries.
      ADD COLUMN part_of uuid;
    CREATE INDEX notices_parts ON notices (part_of) WHERE part_of IS NOT NULL;

    -- Earlier notices kept no words, so they are fixed as they read today.
    INSERT INTO notice_visits
    SELECT s.id, s.event_id, jsonb_build_object(
      'eventTitle', e.title, 'sensitive', e.sensitive, 'service', v.name, 'preparation', v.preparation,
      'location', l.name, 'address', l.address, 'timeZone', l.time_zone, 'withdrawnReason', s.withdrawn_reason,
      'specialists', ARRAY (
        SELECT name FROM slot_resources JOIN resources ON id = resource_id WHERE slot_id = s.id AND kind = 'specialist' ORDER BY 1),
      'rooms', ARRAY (
        SELECT name FROM slot_resources JOIN resources ON id = resource_id WHERE slot_id = s.id AND kind = 'room' ORDER BY 1),
      'dates', ARRAY (SELECT jsonb_build_object('start', lower(t), 'end', upper(t)) FROM unnest(s.times) t))
    FROM slots s
    JOIN events e ON e.id = s.event_id JOIN services v ON v.id = s.service_id JOIN locations l ON l.id = s.location_id
    WHERE s.id IN (SELECT slot_id FROM notices UNION SELECT former_slot_id FROM notices);
    UPDATE notices n SET visit_id = slot_id, former_visit_id = former_slot_id,
      due_minor = (
        SELECT greatest(0, price_minor - discount_minor - paid_minor) FROM bookings WHERE id = n.booking_id AND n.status = 'held'),
      sequence = (
        SELECT coalesce(sequence_base, 0) + CASE WHEN b.id = n.booking_id THEN n.revision ELSE b.revision END
        FROM bookings b LEFT JOIN inherited_invitations i ON i.booking_id = b.id
        WHERE b.id = CASE n.kind WHEN 'withdrawn_offered' THEN n.former_booking_id ELSE n.booking_id END
          AND n.kind NOT IN ('reminder', 'hold_reminder', 'message'));
    ALTER TABLE notices ALTER COLUMN visit_id SET NOT NULL;

    -- Its last try failed for the server's fault or the sender's, not the recipient's.
    ALTER TABLE notice_deliveries ADD COLUMN held_up boolean NOT NULL DEFAULT false;

    -- The last message to someone whose data is erased. It is sealed, and deleted once it has gone.
    CREATE TABLE farewells (
      id uuid PRIMARY KEY,
      content text NOT NULL,
      next_attempt_at timestamptz NOT NULL,
      attempts integer NOT NULL DEFAULT 0,
      held_up boolean NOT NULL DEFAULT false,
      created_at timestamptz NOT NULL
    );

    -- For finding what a slot or an address was at an earlier entry.
    CREATE INDEX journal_edits ON journal (subject_id, id) WHERE kind IN ('slot.changed', 'location.updated');

    -- A typed address is always used, but the form used to fill in one that the roster shares among colleagues.
    UPDATE bookings b SET email = NULL FROM people p
    WHERE p.id = b.person_id AND p.kind = 'member' AND p.email = b.email
      AND EXISTS (SELECT FROM people WHERE email = p.email AND id <> p.id AND kind = 'member' AND active);
    UPDATE waitlist_entries w SET email = NULL FROM people p
    WHERE p.id = w.person_id AND p.kind = 'member' AND p.email = w.email
      AND EXISTS (SELECT FROM people WHERE email = p.email AND id <> p.id AND kind = 'member' AND active);
    DROP INDEX bookings_email;
  `,
  /** People sign in by their address, whose domain is compared in its own letters. */
  async convert(client) {
    const { rows } = await client.query<{ id: string; email: string }>(
      `SELECT id, email FROM people WHERE email LIKE '%@%xn--%'`,
    );
    for (const { id, email } of rows) {
      const spelled = email.replace(/[^@]+$/, (domain) => domainToUnicode(domain) || domain);
      await client.query('UPDATE people SET email = $2 WHERE id = $1', [id, spelled]);
    }
  },
} satisfies Migration;
