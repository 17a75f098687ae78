import type { ClientBase } from 'pg';
import { StartError } from '../settings.ts';
import type { Database } from './database.ts';

export interface Migration {
  /** What the database records. */
  name: string;
  sql: string;
  /** What SQL cannot do, run after it. It names tables and columns itself, since the program's types move on. */
  convert?: (client: ClientBase) => Promise<void>;
}

/** Applies what is missing, all or nothing. Instances that start together take turns at the lock. */
export async function migrate(database: Database, migrations: readonly Migration[]): Promise<void> {
  await database.transaction((_tx, client) => applyMigrations(client, migrations));
}

/** The same, within the caller's transaction. */
export async function applyMigrations(client: ClientBase, migrations: readonly Migration[]): Promise<void> {
  await client.query(`
      SELECT pg_advisory_xact_lock(hashtext('slotkeeper migrations'));
      CREATE TABLE IF NOT EXISTS migrations (name text PRIMARY KEY)`);
  const { rows } = await client.query<{ name: string }>('SELECT name FROM migrations');
  const applied = rows.map((row) => row.name);
  const unknown = applied.filter((name) => !migrations.some((migration) => migration.name === name));
  if (unknown.length > 0) {
    throw new StartError(
      `This database was written by a newer Slotkeeper (it has the migrations ${unknown.join(', ')}). Upgrade the program.`,
    );
  }
  for (const { name, sql, convert } of migrations.filter((migration) => !applied.includes(migration.name))) {
    await client.query(sql);
    await convert?.(client);
    await client.query('INSERT INTO migrations (name) VALUES ($1)', [name]);
  }
}
