import type pg from 'pg';
import { applyMigrations, type Migration } from '../../platform/database/migrate.ts';
import { InstallationKey } from '../../platform/key/installation-key.ts';

/**
 * Drops what these migrations made, and nothing else that shares the schema. What they make is learnt by running
 * them in a schema of their own, which is rolled back.
 */
export async function dropSchema(client: pg.ClientBase, migrations: readonly Migration[]): Promise<void> {
  await client.query(`
    SAVEPOINT trial;
    CREATE SCHEMA slotkeeper_trial;
    SELECT set_config('search_path', 'slotkeeper_trial, ' || current_setting('search_path'), true)`);
  await applyMigrations(client, migrations, new InstallationKey());
  const { rows } = await client.query<{ type: string; name: string }>(`
    SELECT object.type, replace(object.identity, 'slotkeeper_trial.', '') AS name
    FROM pg_depend, pg_identify_object(classid, objid, 0) AS object
    WHERE refclassid = 'pg_namespace'::regclass AND refobjid = 'slotkeeper_trial'::regnamespace
    ORDER BY object.type = 'sequence'`);
  await client.query('ROLLBACK TO trial');
  await client.query(rows.map(({ type, name }) => `DROP ${type} IF EXISTS ${name} CASCADE`).join(';'));
}
