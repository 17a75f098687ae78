import pg from 'pg';
import type { Db } from '../../platform/database/database.ts';
import { applyMigrations, type Migration } from '../../platform/database/migrate.ts';
import type { Foundation } from '../../platform/platform.ts';
import { StartError } from '../../platform/settings.ts';
import { dropSchema } from './drop-schema.ts';
import { type Header, type Heading, readBackup } from './file.ts';
import { appliedMigrations, listTables, LONG_AND_PORTABLE, type Table } from './tables.ts';

/** What a server writes merely by starting. A database with nothing else counts as empty. */
const BOOKKEEPING = [
  'used_keys',
  'job_runs',
  'clock_leaps',
  'journal_positions',
  'set_up_links',
  'attempts',
  'notice_channels',
  'reminder_progress',
];

export interface Restored {
  rowCount: number;
  /** Tables in the file that are not Slotkeeper's: they shared its schema. */
  foreignTables: string[];
}

/**
 * Builds the schema that the backup was made from, fills it, and migrates it from there. It is one transaction,
 * `finish` included, so a failure leaves the database as it was.
 */
export async function restoreBackup(
  { database, key }: Pick<Foundation, 'database' | 'key'>,
  { file, header }: { file: string; header: Header },
  migrations: readonly Migration[],
  finish: (tx: Db) => Promise<void>,
): Promise<Restored> {
  const earlier = migrations.filter((migration) => header.migrations.includes(migration.name));
  if (earlier.length < header.migrations.length) {
    throw new StartError(`${file} was written by a newer Slotkeeper. Upgrade the program.`);
  }
  return database.transaction(async (tx, client) => {
    await refuseUnlessEmpty(client);
    const applied = await appliedMigrations(client);
    if (applied.some((name) => !header.migrations.includes(name))) {
      // Refuses a database that a newer release has prepared.
      await applyMigrations(client, migrations, key);
      await dropSchema(client, migrations);
    }
    await applyMigrations(client, earlier, key);
    const tables = await listTables(client);
    const restored = await withoutForeignKeys(client, tables, () => load(client, tables, file));
    await applyMigrations(client, migrations, key);
    await key.load(client);
    await numberAllEntries(client);
    await finish(tx);
    return restored;
  }, `BEGIN; ${LONG_AND_PORTABLE}`);
}

async function refuseUnlessEmpty(client: pg.ClientBase): Promise<void> {
  const fix = 'Restore into a new, empty database or a new DATA_DIR.';
  for (const { name } of await listTables(client)) {
    if (BOOKKEEPING.includes(name)) continue;
    const { rowCount } = await client.query(`SELECT FROM ${pg.escapeIdentifier(name)} LIMIT 1`);
    if (rowCount) throw new StartError(`This database already has data (in the table ${name}). ${fix}`);
  }
}

/** Rows come table by table in no useful order. Adding the keys back checks every reference at once. */
async function withoutForeignKeys<T>(client: pg.ClientBase, tables: Table[], work: () => Promise<T>): Promise<T> {
  const names = tables.map((table) => pg.escapeIdentifier(table.name));
  const { rows: keys } = await client.query<{ table: string; name: string; definition: string }>(
    `SELECT conrelid::regclass::text AS table, quote_ident(conname) AS name, pg_get_constraintdef(oid) AS definition
    FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY ($1::regclass[])`,
    [names],
  );
  for (const { table, name } of keys) await client.query(`ALTER TABLE ${table} DROP CONSTRAINT ${name}`);
  for (const name of names) await client.query(`ALTER TABLE ${name} DISABLE TRIGGER USER; TRUNCATE ${name}`);
  await client.query('SET CONSTRAINTS ALL IMMEDIATE');
  const result = await work();
  for (const name of names) await client.query(`ALTER TABLE ${name} ENABLE TRIGGER USER`);
  for (const { table, name, definition } of keys) {
    await client.query(`ALTER TABLE ${table} ADD CONSTRAINT ${name} ${definition}`);
  }
  return result;
}

async function load(client: pg.ClientBase, tables: Table[], file: string): Promise<Restored> {
  const restored: Restored = { rowCount: 0, foreignTables: [] };
  let insert: string | undefined;
  for await (const part of readBackup(file)) {
    if ('table' in part) {
      const table = tables.find(({ name }) => name === part.table);
      insert = table && insertInto(table, part);
      if (!table) restored.foreignTables.push(part.table);
    } else if ('rows' in part && insert) {
      await client.query(insert, [`[${part.rows.join(',')}]`]);
      restored.rowCount += part.rows.length;
    } else if ('sequences' in part) {
      await client.query('SELECT setval(to_regclass(quote_ident(key)), value::bigint) FROM jsonb_each_text($1)', [
        JSON.stringify(part.sequences),
      ]);
    }
  }
  return restored;
}

/** Names and types come from the database, never from the file. */
function insertInto(table: Table, heading: Heading): string {
  const columns = heading.columns.map((name) => {
    const column = table.columns.find((candidate) => candidate.name === name);
    if (!column) throw new StartError(`The backup has a column that this release does not: ${table.name}.${name}.`);
    return column;
  });
  return `
    INSERT INTO ${pg.escapeIdentifier(table.name)} (${columns.map(({ name }) => pg.escapeIdentifier(name)).join(', ')})
    OVERRIDING SYSTEM VALUE
    SELECT ${columns.map(({ type }, index) => `(line ->> ${index})::${type}`).join(', ')}
    FROM jsonb_array_elements($1) AS line`;
}

/** So that `finish` can move a follower past everything that happened before the backup. */
async function numberAllEntries(client: pg.ClientBase): Promise<void> {
  await client.query(`
    UPDATE journal SET seq = next.seq
    FROM (
      SELECT id, row_number() OVER (ORDER BY id) + coalesce((SELECT seq FROM journal_positions WHERE name = 'sequencer'), 0) AS seq
      FROM journal WHERE seq IS NULL
    ) AS next
    WHERE journal.seq IS NULL AND journal.id = next.id;
    INSERT INTO journal_positions (name, seq) SELECT 'sequencer', coalesce(max(seq), 0) FROM journal
    ON CONFLICT (name) DO UPDATE SET seq = greatest(journal_positions.seq, excluded.seq)`);
}
