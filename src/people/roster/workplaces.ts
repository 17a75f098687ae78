import { type Expression, sql, type SqlBool } from 'kysely';
import type { Workplace } from '../../contract/people.ts';
import { type Db, violated } from '../../platform/database/database.ts';
import { newId } from '../../platform/ids.ts';
import { type Act, record } from '../../platform/journal.ts';
import { found, Refusal } from '../../platform/refusal.ts';
import { fold } from '../../platform/search-text.ts';
import { PlaceTree } from '../rules/place-tree.ts';

/** The id for each name as it was given, creating what is missing. Case, ё and spaces do not matter. */
export async function workplaceIds(tx: Db, names: Iterable<string>): Promise<Map<string, string>> {
  const wanted = [...new Set(names)].filter(fold);
  if (wanted.length === 0) return new Map();
  const keys = wanted.map(fold);
  await sql`
    INSERT INTO workplaces (id, name, search_name)
    SELECT id, name, key
    FROM unnest(${wanted.map(newId)}::uuid[], ${wanted.map((name) => name.trim())}::text[], ${keys}::text[])
      WITH ORDINALITY AS wanted (id, name, key, place)
    ORDER BY key, place
    ON CONFLICT DO NOTHING`.execute(tx);
  const rows = await tx
    .selectFrom('workplaces')
    .selectAll()
    .where(sql<boolean>`search_name = ANY (${keys})`)
    .execute();
  const ids = new Map(rows.map((row) => [row.searchName, row.id]));
  return new Map(wanted.map((name) => [name, ids.get(fold(name))!]));
}

/** With `among`, a condition on `people`, it counts only those and leaves out a workplace that has none. */
export async function listWorkplaces(db: Db, among?: Expression<SqlBool>): Promise<Workplace[]> {
  const { rows } = await sql<Workplace>`
    SELECT w.id, w.name, count(people.id) AS people
    FROM workplaces w LEFT JOIN people ON workplace_id = w.id AND active AND ${among ?? true}
    GROUP BY w.id HAVING ${!among} OR count(people.id) > 0 ORDER BY w.search_name COLLATE "und-x-icu"`.execute(db);
  return rows;
}

/** The id stays, so eligibility that names the workplace still holds. */
export async function renameWorkplace(tx: Db, act: Act, id: string, name: string): Promise<Workplace> {
  try {
    await tx
      .updateTable('workplaces')
      .set({ name, searchName: fold(name) })
      .where('id', '=', id)
      .execute();
  } catch (error) {
    throw violated(error) ? new Refusal('duplicate', { reason: 'name' }) : error;
  }
  await record(tx, act, { kind: 'workplace.renamed', subjectId: id });
  return found((await listWorkplaces(tx)).find((workplace) => workplace.id === id));
}

export async function readWorkplaceTree(db: Db): Promise<PlaceTree> {
  return new PlaceTree(await db.selectFrom('workplaces').select(['id', 'name']).execute());
}

export async function saveWorkplaceNames(tx: Db, tree: PlaceTree): Promise<void> {
  await sql`
    UPDATE workplaces SET name = given.name, search_name = "searchPath"
    FROM json_to_recordset(${JSON.stringify(tree.changedRows())}) AS given (id uuid, name text, "searchPath" text)
    WHERE workplaces.id = given.id`.execute(tx);
}
