import type { Migration } from '../platform/database/migrate.ts';

export default {
  name: 'notices',
  sql: `
    -- Ids only: the words are made when it is sent or shown. Ids rise, so they give the order. There are no
    -- foreign keys, since a rush writes one row per booking; a notice whose slot has gone is simply not shown.
    CREATE TABLE notices (
      id uuid PRIMARY KEY,
      person_id uuid NOT NULL,
      event_id uuid NOT NULL,
      slot_id uuid NOT NULL,
      booking_id uuid,
      kind text NOT NULL,
      -- The booking's, at the time.
      status text,
      revision integer,
      -- The deadline it names, or the start it reminds of.
      due_at timestamptz,
      former_slot_id uuid,
      former_booking_id uuid,
      message_id uuid,
      -- The waitlist entry of someone who is told that a place is free.
      waiting_id uuid,
      -- Someone must ring the person if this cannot be delivered. Cleared once that has been asked for.
      must_tell boolean NOT NULL,
      read boolean NOT NULL,
      created_at timestamptz NOT NULL
    );
    CREATE INDEX notices_person ON notices (person_id, id);
    CREATE INDEX notices_event ON notices (event_id, id);

    CREATE TABLE notice_deliveries (
      notice_id uuid NOT NULL,
      channel text NOT NULL,
      state text NOT NULL,
      -- Set only while it is queued.
      next_attempt_at timestamptz,
      attempts integer NOT NULL DEFAULT 0,
      resends integer NOT NULL DEFAULT 0,
      error text,
      PRIMARY KEY (notice_id, channel)
    );
    CREATE INDEX notice_deliveries_queue ON notice_deliveries (channel, next_attempt_at, notice_id) WHERE state = 'queued';

    -- One instance sends through a channel at a time, so the throttle holds for the whole installation.
    CREATE TABLE notice_channels (
      name text PRIMARY KEY,
      busy_until timestamptz NOT NULL,
      -- What has been sent uses up the throttle's allowance until then.
      paid_until timestamptz NOT NULL,
      down_since timestamptz,
      error text
    );

    CREATE TABLE messages (
      id uuid PRIMARY KEY,
      event_id uuid NOT NULL REFERENCES events ON DELETE CASCADE,
      subject text NOT NULL,
      text text NOT NULL
    );

    CREATE TABLE reminder_progress (
      singleton boolean PRIMARY KEY DEFAULT true CHECK (singleton),
      reminded_until timestamptz NOT NULL
    );

    -- A mail carries one invitation. So a booking that replaces a withdrawn one takes over its calendar entry.
    CREATE TABLE inherited_invitations (booking_id uuid PRIMARY KEY, uid uuid NOT NULL, sequence_base integer NOT NULL);

    CREATE TABLE calendar_feeds (
      person_id uuid PRIMARY KEY REFERENCES people,
      token_hash text NOT NULL UNIQUE,
      created_at timestamptz NOT NULL
    );

    -- For finding who else has typed an address, and the courses that have a later meeting to remind of.
    CREATE INDEX bookings_email ON bookings (email) WHERE email IS NOT NULL;
    CREATE INDEX slots_courses ON slots (event_id, ends_at) WHERE times <> multirange(range_merge(times));
  `,
} satisfies Migration;
