import type { Generated } from 'kysely';
import type { Role } from '../contract/access.ts';
import type { Language } from '../contract/common.ts';
import type { Migration } from '../platform/database/migrate.ts';

declare module '../platform/database/tables.ts' {
  interface Tables {
    teams: { id: string; name: string };
    departments: { id: string; parentId: string | null; name: string; lineage: string[] };
    workplaces: { id: string; name: string };
    people: {
      id: string;
      kind: 'member' | 'verified' | 'guest';
      teamId: string | null;
      name: string;
      searchName: string;
      personnelNumber: string | null;
      email: string | null;
      phone: string | null;
      departmentId: string | null;
      workplaceId: string | null;
      language: Language | null;
      active: Generated<boolean>;
      createdAt: Date;
      erasedAt: Date | null;
    };
    sessions: { tokenHash: string; personId: string; createdAt: Date; expiresAt: Date };
    roles: {
      id: string;
      personId: string;
      role: Role;
      teamId: string | null;
      eventId: string | null;
      locationId: string | null;
    };
  }
}

export const peopleSchema: Migration = {
  name: 'people',
  sql: `
    CREATE TABLE teams (id uuid PRIMARY KEY, name text NOT NULL);

    CREATE TABLE departments (
      id uuid PRIMARY KEY,
      parent_id uuid REFERENCES departments,
      name text NOT NULL,
      -- Its own id and those of every department above it.
      lineage uuid[] NOT NULL
    );

    CREATE TABLE workplaces (id uuid PRIMARY KEY, name text NOT NULL);

    -- An erased person keeps an empty row, so that totals and the ledger stay whole.
    CREATE TABLE people (
      id uuid PRIMARY KEY,
      kind text NOT NULL CHECK (kind IN ('member', 'verified', 'guest')),
      -- For a guest, the team at whose event they signed up.
      team_id uuid REFERENCES teams,
      name text NOT NULL,
      search_name text NOT NULL,
      personnel_number text UNIQUE,
      email text,
      phone text,
      department_id uuid REFERENCES departments,
      workplace_id uuid REFERENCES workplaces,
      language text,
      active boolean NOT NULL DEFAULT true,
      created_at timestamptz NOT NULL,
      erased_at timestamptz
    );
    CREATE INDEX people_email ON people (email);
    CREATE INDEX people_phone ON people (phone);

    CREATE TABLE sessions (
      token_hash text PRIMARY KEY,
      person_id uuid NOT NULL REFERENCES people,
      created_at timestamptz NOT NULL,
      expires_at timestamptz NOT NULL
    );
    CREATE INDEX sessions_person ON sessions (person_id);

    CREATE TABLE roles (
      id uuid PRIMARY KEY,
      person_id uuid NOT NULL REFERENCES people,
      role text NOT NULL,
      team_id uuid REFERENCES teams,
      event_id uuid,
      location_id uuid
    );
    CREATE INDEX roles_person ON roles (person_id);
  `,
};
