import type { Migration } from '../platform/database/migrate.ts';

export default {
  name: 'seats',
  sql: `
    -- Part of each page is left free: every booking rewrites its slot's row, and in place is cheapest.
    CREATE TABLE slots (
      id uuid PRIMARY KEY,
      event_id uuid NOT NULL REFERENCES events ON DELETE CASCADE,
      location_id uuid NOT NULL REFERENCES locations ON DELETE CASCADE,
      service_id uuid NOT NULL REFERENCES services ON DELETE CASCADE,
      times tstzmultirange NOT NULL,
      starts_at timestamptz NOT NULL,
      ends_at timestamptz NOT NULL,
      -- The date of its start on the location's wall clock.
      local_date date NOT NULL,
      capacity integer NOT NULL,
      taken integer NOT NULL DEFAULT 0,
      withdrawn boolean NOT NULL DEFAULT false,
      withdrawn_reason text,
      imported boolean NOT NULL,
      version integer NOT NULL DEFAULT 1,
      CONSTRAINT slots_within_capacity CHECK (taken BETWEEN 0 AND capacity)
    ) WITH (fillfactor = 70);
    CREATE INDEX slots_event ON slots (event_id, starts_at, id);
    CREATE INDEX slots_event_end ON slots (event_id, ends_at);
    CREATE INDEX slots_location ON slots (location_id, starts_at);
    CREATE INDEX slots_service ON slots (service_id, starts_at);

    -- Checked at the commit, so that one change can shift a whole shift by ten minutes.
    CREATE TABLE slot_resources (
      slot_id uuid NOT NULL REFERENCES slots ON DELETE CASCADE,
      resource_id uuid NOT NULL REFERENCES resources,
      -- The slot's times; empty once it is withdrawn.
      busy tstzmultirange NOT NULL,
      PRIMARY KEY (slot_id, resource_id),
      CONSTRAINT resource_in_one_place EXCLUDE USING gist (resource_id WITH =, busy WITH &&) DEFERRABLE INITIALLY DEFERRED
    );

    CREATE TABLE bookings (
      id uuid PRIMARY KEY,
      event_id uuid NOT NULL,
      slot_id uuid NOT NULL CONSTRAINT bookings_slot REFERENCES slots,
      person_id uuid NOT NULL REFERENCES people,
      status text NOT NULL,
      times tstzmultirange NOT NULL,
      held_until timestamptz,
      -- It has been a hold, and not only an offer.
      was_held boolean NOT NULL,
      -- Set on an offer of a better time, which reserves capacity and nothing else.
      replaces_booking_id uuid,
      entry_id uuid,
      consent_version_id uuid,
      currency text,
      price_minor bigint NOT NULL,
      discount_minor bigint NOT NULL,
      discount_reason text,
      -- The ledger's balance in the booking's currency, and in any other.
      paid_minor bigint NOT NULL,
      stray_minor bigint NOT NULL,
      attendance text,
      cancel_reason text,
      revision integer NOT NULL,
      phone text,
      email text,
      comment text,
      answers jsonb,
      -- Its person withdrew consent or the retention period ended: it counts in totals under a stand-in.
      erased boolean NOT NULL,
      created_at timestamptz NOT NULL,
      updated_at timestamptz NOT NULL,
      CONSTRAINT person_in_one_place EXCLUDE USING gist (person_id WITH =, times WITH &&)
        WHERE (status IN ('offered', 'held', 'confirmed') AND replaces_booking_id IS NULL) DEFERRABLE
    );
    CREATE INDEX bookings_event ON bookings (event_id, id);
    CREATE INDEX bookings_slot_id ON bookings (slot_id);
    CREATE INDEX bookings_person ON bookings (person_id);
    CREATE INDEX bookings_deadline ON bookings (held_until) WHERE status IN ('offered', 'held');

    CREATE TABLE waitlist_entries (
      id uuid PRIMARY KEY,
      event_id uuid NOT NULL REFERENCES events ON DELETE CASCADE,
      person_id uuid NOT NULL REFERENCES people,
      service_id uuid NOT NULL REFERENCES services ON DELETE CASCADE,
      location_id uuid REFERENCES locations ON DELETE CASCADE,
      from_at timestamptz,
      to_at timestamptz,
      -- Lower is served first, within an event.
      rank bigint NOT NULL,
      status text NOT NULL,
      replaces_booking_id uuid,
      displaced_booking_id uuid,
      booking_id uuid,
      consent_version_id uuid,
      told_at timestamptz,
      phone text,
      email text,
      comment text,
      answers jsonb,
      created_at timestamptz NOT NULL
    );
    CREATE INDEX waitlist_queue ON waitlist_entries (service_id, rank) WHERE status = 'waiting';
    CREATE INDEX waitlist_waiting ON waitlist_entries (event_id) WHERE status = 'waiting';
    CREATE INDEX waitlist_event ON waitlist_entries (event_id, rank);
    CREATE INDEX waitlist_person ON waitlist_entries (person_id);

    CREATE TABLE consents (
      person_id uuid NOT NULL,
      consent_version_id uuid NOT NULL,
      given_at timestamptz NOT NULL,
      -- The member of staff who noted a consent given on paper; null when the person ticked the box.
      recorded_by uuid,
      withdrawn_at timestamptz
    );
    CREATE UNIQUE INDEX consents_once ON consents (person_id, consent_version_id, withdrawn_at) NULLS NOT DISTINCT;

    CREATE TABLE ledger (
      id uuid PRIMARY KEY,
      event_id uuid NOT NULL,
      booking_id uuid NOT NULL REFERENCES bookings,
      kind text NOT NULL CHECK (kind IN ('payment', 'refund')),
      amount_minor bigint NOT NULL CHECK (amount_minor > 0),
      currency text NOT NULL,
      method text NOT NULL,
      -- The provider's own id for it, which is why a repeated notice adds nothing.
      reference text,
      payment_id uuid REFERENCES ledger,
      actor_id uuid,
      at timestamptz NOT NULL,
      UNIQUE (reference, method, kind)
    );
    CREATE INDEX ledger_booking ON ledger (booking_id);
    CREATE INDEX ledger_event ON ledger (event_id, id);
    CREATE FUNCTION refuse_ledger_change() RETURNS trigger LANGUAGE plpgsql
      AS $$ BEGIN RAISE EXCEPTION 'The ledger is append-only'; END $$;
    CREATE TRIGGER ledger_append_only BEFORE UPDATE OR DELETE ON ledger
      FOR EACH ROW EXECUTE FUNCTION refuse_ledger_change();

    -- Waitlists to look at again for a cause outside their event: for one person or, with null, for everyone.
    CREATE TABLE reconsiderations (
      id uuid PRIMARY KEY,
      event_id uuid NOT NULL REFERENCES events ON DELETE CASCADE,
      person_id uuid
    );

    -- The answers that were given, which hold ids and states but nothing a person typed.
    CREATE TABLE command_outcomes (key uuid PRIMARY KEY, fingerprint text, outcome text NOT NULL, at timestamptz NOT NULL);
  `,
} satisfies Migration;
