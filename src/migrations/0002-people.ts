import type { Migration } from '../platform/database/migrate.ts';

export default {
  name: 'people',
  sql: `
    CREATE TABLE teams (id uuid PRIMARY KEY, name text NOT NULL);

    CREATE TABLE departments (
      id uuid PRIMARY KEY,
      parent_id uuid REFERENCES departments,
      name text NOT NULL,
      -- The names from the top down, as "A / B".
      path text NOT NULL,
      search_path text NOT NULL,
      -- Its own id and those of every department above it.
      lineage uuid[] NOT NULL
    );
    -- A path can be too long for a unique index. Whoever adds or renames one locks the table instead.
    CREATE INDEX departments_path ON departments USING hash (search_path);

    CREATE TABLE workplaces (id uuid PRIMARY KEY, name text NOT NULL, search_name text NOT NULL UNIQUE);

    -- An erased person keeps an empty row, so that totals and the ledger stay whole.
    CREATE TABLE people (
      id uuid PRIMARY KEY,
      kind text NOT NULL CHECK (kind IN ('member', 'verified', 'guest')),
      -- For a guest, the team at whose event they signed up.
      team_id uuid REFERENCES teams,
      -- For an outsider, the event at which they signed up. Its staff know them before they book.
      first_event_id uuid,
      name text NOT NULL,
      search_name text NOT NULL,
      personnel_number text UNIQUE,
      email text,
      phone text,
      department_id uuid REFERENCES departments,
      workplace_id uuid REFERENCES workplaces,
      language text,
      active boolean NOT NULL DEFAULT true,
      -- Deactivated by hand, which a directory that still lists them does not undo.
      suspended boolean NOT NULL DEFAULT false,
      created_at timestamptz NOT NULL,
      erased_at timestamptz
    );
    CREATE INDEX people_email ON people (email);
    CREATE INDEX people_phone ON people (phone);
    CREATE INDEX people_name ON people (search_name COLLATE "und-x-icu", id);
    CREATE UNIQUE INDEX people_verified_email ON people (email) WHERE kind = 'verified';

    CREATE TABLE sessions (
      token_hash text COLLATE "C" PRIMARY KEY,
      person_id uuid NOT NULL REFERENCES people,
      method text NOT NULL DEFAULT 'code',
      kiosk boolean NOT NULL DEFAULT false,
      created_at timestamptz NOT NULL,
      expires_at timestamptz NOT NULL
    );
    CREATE INDEX sessions_person ON sessions (person_id);

    CREATE TABLE personal_codes (
      person_id uuid PRIMARY KEY REFERENCES people,
      code_hash text NOT NULL UNIQUE,
      issued_at timestamptz NOT NULL
    );

    CREATE TABLE passwords (person_id uuid PRIMARY KEY REFERENCES people, hash text NOT NULL);

    -- Who a person is to a company's own sign-in service.
    CREATE TABLE identities (
      issuer text NOT NULL,
      subject text NOT NULL,
      person_id uuid NOT NULL REFERENCES people,
      PRIMARY KEY (issuer, subject),
      UNIQUE (person_id, issuer)
    );

    -- A code is for a member or for an outsider at an event. One with neither was never sent and signs nobody in.
    CREATE TABLE email_codes (
      challenge_hash text PRIMARY KEY,
      code_hash text NOT NULL,
      email text NOT NULL,
      person_id uuid REFERENCES people,
      event_id uuid,
      tries integer NOT NULL DEFAULT 0,
      expires_at timestamptz NOT NULL
    );

    CREATE TABLE attempts (key_hash text PRIMARY KEY, count integer NOT NULL, resets_at timestamptz NOT NULL);

    CREATE TABLE set_up_links (token_hash text PRIMARY KEY);

    CREATE TABLE roles (
      id uuid PRIMARY KEY,
      person_id uuid NOT NULL REFERENCES people,
      role text NOT NULL,
      team_id uuid REFERENCES teams,
      event_id uuid,
      location_id uuid
    );
    CREATE INDEX roles_person ON roles (person_id);

    -- A revoked token keeps its row, so that the audit log can still name it.
    CREATE TABLE api_tokens (
      id uuid PRIMARY KEY,
      name text NOT NULL,
      token_hash text NOT NULL UNIQUE,
      role text NOT NULL,
      team_id uuid,
      event_id uuid,
      location_id uuid,
      -- The administrator's role under which it was made, and with which it ends. Null when ADMIN_TOKEN made it.
      issuer_role_id uuid REFERENCES roles ON DELETE CASCADE,
      created_at timestamptz NOT NULL,
      revoked_at timestamptz
    );
  `,
} satisfies Migration;
