import type { Migration } from '../platform/database/migrate.ts';

export default {
  name: 'catalogue',
  sql: `
    -- Alphabetical, with "Shop 2" before "Shop 10".
    CREATE COLLATION by_name (provider = icu, locale = '@colNumeric=yes');

    -- Durations are in seconds.
    CREATE TABLE events (
      id uuid PRIMARY KEY,
      team_id uuid REFERENCES teams,
      title text NOT NULL,
      description text NOT NULL DEFAULT '',
      status text NOT NULL DEFAULT 'draft',
      audience text NOT NULL DEFAULT 'members',
      eligibility jsonb,
      opens_at timestamptz,
      closes_at timestamptz,
      -- Each slot opens this long before its own start.
      opens_before integer,
      cancel_cutoff integer,
      max_per_person integer,
      -- What the event's and its services' limits count over.
      limit_period text NOT NULL DEFAULT 'event',
      consent_version_id uuid,
      hold_for integer NOT NULL DEFAULT 86400,
      max_holds_per_phone integer NOT NULL DEFAULT 3,
      waitlist_mode text NOT NULL DEFAULT 'assign',
      min_notice integer NOT NULL DEFAULT 86400,
      offer_for integer NOT NULL DEFAULT 7200,
      -- How long before a booking's start each reminder goes out.
      reminders integer[] NOT NULL DEFAULT '{86400}',
      questions jsonb NOT NULL DEFAULT '[]',
      sensitive boolean NOT NULL DEFAULT false,
      -- How long after the last slot people's data is kept.
      retention integer,
      embed_origins text[] NOT NULL DEFAULT '{}',
      version integer NOT NULL DEFAULT 1,
      created_at timestamptz NOT NULL
    );

    CREATE TABLE consent_versions (
      id uuid PRIMARY KEY,
      event_id uuid NOT NULL REFERENCES events ON DELETE CASCADE,
      text text NOT NULL,
      created_at timestamptz NOT NULL
    );
    CREATE INDEX consent_versions_event ON consent_versions (event_id);

    CREATE TABLE locations (
      id uuid PRIMARY KEY,
      event_id uuid NOT NULL REFERENCES events ON DELETE CASCADE,
      name text NOT NULL,
      address text NOT NULL DEFAULT '',
      time_zone text NOT NULL,
      eligibility jsonb,
      version integer NOT NULL DEFAULT 1
    );
    CREATE INDEX locations_event ON locations (event_id);

    CREATE TABLE services (
      id uuid PRIMARY KEY,
      event_id uuid NOT NULL REFERENCES events ON DELETE CASCADE,
      name text NOT NULL,
      description text NOT NULL DEFAULT '',
      preparation text NOT NULL DEFAULT '',
      -- Null means every location of the event.
      location_ids uuid[],
      max_per_person integer,
      price_minor bigint,
      currency text,
      eligibility jsonb,
      version integer NOT NULL DEFAULT 1
    );
    CREATE INDEX services_event ON services (event_id);

    CREATE TABLE resources (
      id uuid PRIMARY KEY,
      team_id uuid REFERENCES teams,
      kind text NOT NULL,
      name text NOT NULL,
      -- Part of a room's identity: there is a room 101 in every city.
      location_name text,
      version integer NOT NULL DEFAULT 1
    );

    -- Empty until an administrator changes something.
    CREATE TABLE installation (
      only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
      name text,
      colour text,
      -- A data URL.
      logo text,
      version integer NOT NULL DEFAULT 1
    );

    ALTER TABLE roles
      ADD FOREIGN KEY (event_id) REFERENCES events ON DELETE CASCADE,
      ADD FOREIGN KEY (location_id) REFERENCES locations ON DELETE CASCADE;
  `,
} satisfies Migration;
