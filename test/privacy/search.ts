import { sql } from 'kysely';

/** Searches every column of every table, case-blind, and gives each `table.column` that has any of these words. */
export async function placesWith(world, ...words) {
  const { rows: tables } = await sql`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`.execute(world.db);
  const places = new Set();
  for (const { tablename } of tables) {
    const { rows } =
      await sql`SELECT cell.* FROM ${sql.table(tablename)} AS t, json_each_text(to_json(t)) AS cell`.execute(world.db);
    for (const { key, value } of rows) {
      if (words.some((word) => value?.toLowerCase().includes(word.toLowerCase()))) places.add(`${tablename}.${key}`);
    }
  }
  return [...places].sort();
}
