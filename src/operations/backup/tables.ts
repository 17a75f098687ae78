import type pg from 'pg';

export interface Table {
  name: string;
  /** Those that hold values of their own, which generated columns do not. */
  columns: { name: string; type: string }[];
}

/** Both a backup and a restore are one long transaction whose values must not depend on a server's own settings. */
export const LONG_AND_PORTABLE = `
  SET LOCAL idle_in_transaction_session_timeout = '10min';
  SET LOCAL statement_timeout = 0;
  SET LOCAL DateStyle = ISO;
  SET LOCAL IntervalStyle = postgres;
  SET LOCAL extra_float_digits = 3`;

/** Read from the database's own catalogue, so that a new table is backed up without anyone remembering to. */
export async function listTables(client: pg.ClientBase): Promise<Table[]> {
  const { rows } = await client.query<Table>(`
    SELECT relname AS name,
      json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) ORDER BY attnum) AS columns
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relnamespace = to_regnamespace(quote_ident(current_schema())) AND relkind = 'r'
      AND relname NOT IN ('migrations', 'installation_key') AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    GROUP BY relname
    ORDER BY relname`);
  return rows;
}

export async function appliedMigrations(client: pg.ClientBase): Promise<string[]> {
  const { rows } = await client.query<{ exists: boolean }>(`SELECT to_regclass('migrations') IS NOT NULL AS exists`);
  if (!rows[0]!.exists) return [];
  return (await client.query<{ name: string }>('SELECT name FROM migrations ORDER BY name')).rows.map(
    (row) => row.name,
  );
}
