import { existsSync } from 'node:fs';
import pg from 'pg';
import type { Engine } from '../platform/database/database.ts';
import { postgresEngine } from '../platform/database/postgres.ts';
import { embeddedDirectory, openEmbedded } from '../platform/embedded/engine.ts';
import { type Settings, StartError } from '../platform/settings.ts';

const OLDEST_POSTGRES = 15;

/** For a command that would otherwise make an empty database in the wrong folder and report success. */
export async function openExistingEngine(settings: Settings): Promise<Engine> {
  if (!settings.DATABASE_URL && !existsSync(embeddedDirectory(settings.DATA_DIR))) {
    throw new StartError(
      `There is no database in ${settings.DATA_DIR}. Set DATA_DIR or DATABASE_URL as they are set for the server.`,
    );
  }
  return openEngine(settings);
}

export async function openEngine(settings: Settings): Promise<Engine> {
  if (!settings.DATABASE_URL) {
    return openEmbedded(settings.DATA_DIR, (failure) => {
      console.error(failure.message);
      process.exit(1);
    });
  }
  const engine = postgresEngine(settings.DATABASE_URL, settings.DATABASE_CONNECTIONS);
  const fault = faultOf(await describeServer(engine));
  if (fault) throw new StartError(`The setting DATABASE_URL is wrong: ${fault}`);
  return engine;
}

export interface ServerFacts {
  major: number;
  encoding: string;
  hasIcu: boolean;
  readOnly: boolean;
  mayCreate: boolean;
}

/** Why Slotkeeper cannot live in this database, and the fix. */
export function faultOf({ major, encoding, hasIcu, readOnly, mayCreate }: ServerFacts): string | undefined {
  if (major < OLDEST_POSTGRES) return `it names PostgreSQL ${major}. Use version ${OLDEST_POSTGRES} or newer.`;
  if (encoding !== 'UTF8') {
    return `its database has the encoding ${encoding}. Make one with: CREATE DATABASE slotkeeper ENCODING 'UTF8' TEMPLATE template0`;
  }
  if (!hasIcu) return 'its PostgreSQL was built without ICU, which sorts names. Use a build that has it.';
  if (readOnly) return 'its database is read-only. Name the primary server.';
  if (!mayCreate) return 'its user may not create tables. Grant it that with: ALTER DATABASE name OWNER TO user';
  return undefined;
}

async function describeServer(engine: Engine): Promise<ServerFacts> {
  let client: pg.Client | undefined;
  try {
    // Under a name of its own, or a backup could take it for a running service.
    client = new pg.Client({ ...engine.connection, application_name: 'slotkeeper check' });
    await client.connect();
    const { rows } = await client.query<ServerFacts>(`
      SELECT current_setting('server_version_num')::int / 10000 AS major,
        current_setting('server_encoding') AS encoding,
        EXISTS (SELECT FROM pg_collation WHERE collname = 'und-x-icu') AS "hasIcu",
        current_setting('transaction_read_only')::boolean AS "readOnly",
        has_schema_privilege(current_schema(), 'CREATE') AS "mayCreate"`);
    return rows[0]!;
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    throw new StartError(
      `The database that DATABASE_URL names cannot be reached: ${message || code}.\n` +
        'Check that PostgreSQL is running, and the host, port, user, password and database name. ' +
        'Signs such as @, / and # in a password must be percent-encoded.',
    );
  } finally {
    await client?.end();
  }
}
