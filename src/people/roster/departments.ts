import { type Insertable, sql } from 'kysely';
import type { Department } from '../../contract/people.ts';
import type { Db } from '../../platform/database/database.ts';
import type { Tables } from '../../platform/database/tables.ts';
import { newId } from '../../platform/ids.ts';
import { type Act, record } from '../../platform/journal.ts';
import { found, invalid, Refusal } from '../../platform/refusal.ts';
import { namesIn, PATH_SEPARATOR, pathKey } from '../rules/department-path.ts';

const MAX_DEPTH = 20;

/**
 * The id for each path as it was given, creating what is missing. Case, ё and spaces do not matter.
 * A path that names nothing is left out.
 */
export async function departmentIds(tx: Db, paths: Iterable<string>): Promise<Map<string, string>> {
  const wanted = [...new Set(paths)].filter(pathKey);
  if (wanted.length === 0) return new Map();
  let known = await readAlong(tx, wanted);
  if (wanted.some((path) => !known.has(pathKey(path)))) {
    await lockTree(tx);
    known = await readAlong(tx, wanted);
    await insertMissing(tx, wanted, known);
  }
  return new Map(wanted.map((path) => [path, known.get(pathKey(path))!.id]));
}

export async function listDepartments(db: Db): Promise<Department[]> {
  const { rows } = await sql<Department>`
    SELECT d.id, d.parent_id, d.name, d.path, coalesce(counted.people, 0) AS people
    FROM departments d LEFT JOIN (
      SELECT above.id, sum(own.people) AS people
      FROM (SELECT department_id, count(*) AS people FROM people WHERE active GROUP BY 1) own
        JOIN departments ON departments.id = own.department_id, unnest(lineage) AS above (id)
      GROUP BY 1
    ) counted USING (id)
    ORDER BY string_to_array(d.search_path, ${PATH_SEPARATOR}) COLLATE "und-x-icu"`.execute(db);
  return rows;
}

/** The id stays, so eligibility that names the department still holds. */
export async function renameDepartment(tx: Db, act: Act, id: string, typed: string): Promise<Department> {
  const [name, below] = namesIn(typed);
  if (!name || below) throw invalid('name', 'Must be one name, with no slash', 'slash');
  await lockTree(tx);
  const old = found(await tx.selectFrom('departments').selectAll().where('id', '=', id).executeTakeFirst());
  const path = [...namesIn(old.path).slice(0, -1), name].join(PATH_SEPARATOR);
  const namesake = tx.selectFrom('departments').select('id').where('searchPath', '=', pathKey(path));
  if (await namesake.where('id', '!=', id).executeTakeFirst()) throw new Refusal('duplicate', { reason: 'name' });
  await sql`
    UPDATE departments SET
      name = CASE id WHEN ${id} THEN ${name} ELSE name END,
      path = ${path} || substr(path, length(${old.path}) + 1),
      search_path = ${pathKey(path)} || substr(search_path, length(${old.searchPath}) + 1)
    WHERE ${id} = ANY (lineage)`.execute(tx);
  await record(tx, act, { kind: 'department.renamed', subjectId: id });
  return found((await listDepartments(tx)).find((department) => department.id === id));
}

/** Whoever changes the tree goes alone, since a new row copies its parent's path. Readers are not held up. */
async function lockTree(tx: Db): Promise<void> {
  await sql`LOCK departments IN SHARE ROW EXCLUSIVE MODE`.execute(tx);
}

type Row = Insertable<Tables['departments']>;

async function readAlong(tx: Db, paths: string[]): Promise<Map<string, Row>> {
  const keys = [...new Set(paths.flatMap(stepsOf).map(pathKey))];
  const rows = await tx
    .selectFrom('departments')
    .selectAll()
    .where(sql<boolean>`search_path = ANY (${keys})`)
    .execute();
  return new Map(rows.map((row) => [row.searchPath, row]));
}

async function insertMissing(tx: Db, paths: string[], known: Map<string, Row>): Promise<void> {
  const added: Row[] = [];
  for (const path of paths) {
    let parent: Row | undefined;
    for (const step of stepsOf(path)) {
      const searchPath = pathKey(step);
      if (!known.has(searchPath)) {
        const [id, name] = [newId(), namesIn(step).at(-1)!];
        const row = {
          id,
          name,
          searchPath,
          parentId: parent?.id ?? null,
          path: parent ? parent.path + PATH_SEPARATOR + name : name,
          lineage: [...(parent?.lineage ?? []), id],
        };
        known.set(searchPath, row);
        added.push(row);
      }
      parent = known.get(searchPath);
    }
  }
  await sql`
    INSERT INTO departments (id, parent_id, name, path, search_path, lineage)
    SELECT * FROM json_to_recordset(${JSON.stringify(added)})
      AS added (id uuid, "parentId" uuid, name text, path text, "searchPath" text, lineage uuid[])`.execute(tx);
}

/** For `A / B`: `A`, then `A / B`. */
function stepsOf(path: string): string[] {
  const names = namesIn(path);
  if (names.length > MAX_DEPTH) throw invalid('department', `Must be at most ${MAX_DEPTH} levels deep`, 'too_big');
  return names.map((_, depth) => names.slice(0, depth + 1).join(PATH_SEPARATOR));
}
