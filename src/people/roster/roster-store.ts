import { type Expression, type SqlBool, sql } from 'kysely';
import type { Db } from '../../platform/database/database.ts';
import { newId } from '../../platform/ids.ts';
import { type Act, type NewEntry, record } from '../../platform/journal.ts';
import { fold } from '../../platform/search-text.ts';
import type { Member } from '../rules/match-roster.ts';
import type { RosterPlan } from '../rules/plan-roster.ts';
import { endSessions } from '../sign-in/sessions.ts';
import { departmentIds } from './departments.ts';
import { refuseTakenNumber } from './save-person.ts';
import { workplaceIds } from './workplaces.ts';

export interface SaveOptions {
  /** The directory whose `subject`s the rows carry. Only people it once listed are ever deactivated. */
  issuer?: string;
  /** Told how many people have been written so far, and of how many. */
  onProgress?: (done: number, total: number) => void;
}

const ROWS_PER_STATEMENT = 5000;

/** Two rosters applied at once would each add the same new people. */
export async function lockRoster(tx: Db): Promise<void> {
  await sql`SELECT pg_advisory_xact_lock(hashtext('roster'))`.execute(tx);
}

/** Members, each with their id in this directory. */
export async function readMembers(
  tx: Db,
  issuer: string | undefined,
  among: Expression<SqlBool> = sql`true`,
): Promise<Member[]> {
  return tx
    .selectFrom('people')
    .leftJoin('departments', 'departments.id', 'departmentId')
    .leftJoin('workplaces', 'workplaces.id', 'workplaceId')
    .leftJoin('identities', (join) => join.onRef('personId', '=', 'people.id').on('issuer', '=', issuer ?? ''))
    .select(['people.id', 'people.name', 'personnelNumber', 'email', 'phone', 'active', 'suspended', 'subject'])
    .select(['path as department', 'workplaces.name as workplace'])
    .where('kind', '=', 'member')
    .where('erasedAt', 'is', null)
    .where(among)
    .execute();
}

export async function savePlan(tx: Db, act: Act, plan: RosterPlan, options: SaveOptions): Promise<void> {
  await writePeople(tx, act, plan, options);
  const removedIds = plan.removed.map((member) => member.id);
  await endSessions(tx, removedIds);
  await record(tx, act, [
    ...plan.changed.map(({ id, fields }): NewEntry => ({
      kind: 'person.updated',
      personId: id,
      subjectId: id,
      data: { fields },
    })),
    ...removedIds.map((id): NewEntry => ({ kind: 'person.deactivated', personId: id, subjectId: id })),
  ]);
}

async function writePeople(tx: Db, act: Act, plan: RosterPlan, { issuer, onProgress }: SaveOptions): Promise<void> {
  // In id order, which is the order in which everything locks people.
  const stored = [...plan.changed, ...plan.removed.map((member) => ({ ...member, active: false }))].sort((a, b) =>
    a.id < b.id ? -1 : 1,
  );
  // New people go first: nobody waits for them, and the rest then stay locked for the shortest time.
  const people = [...plan.added.map((member) => ({ ...member, id: newId() })), ...stored];
  const departments = await departmentIds(tx, placesOf(people, 'department'));
  const workplaces = await workplaceIds(tx, placesOf(people, 'workplace'));

  for (let done = 0; done < people.length; done += ROWS_PER_STATEMENT) {
    const batch = people.slice(done, done + ROWS_PER_STATEMENT).map((person) => ({
      ...person,
      searchName: fold(person.name),
      department: departments.get(person.department ?? ''),
      workplace: workplaces.get(person.workplace ?? ''),
    }));
    await sql`
      WITH given AS (
        SELECT * FROM json_to_recordset(${JSON.stringify(batch)}) AS given (id uuid, name text, "searchName" text,
          "personnelNumber" text, email text, phone text, department uuid, workplace uuid, active boolean, subject text)
      ), saved AS (
        INSERT INTO people (id, kind, name, search_name, personnel_number, email, phone, department_id, workplace_id, active, created_at)
        SELECT id, 'member', name, "searchName", "personnelNumber", email, phone, department, workplace, active, ${act.now} FROM given
        ON CONFLICT (id) DO UPDATE SET (name, search_name, personnel_number, email, phone, department_id, workplace_id, active) =
          (excluded.name, excluded.search_name, excluded.personnel_number, excluded.email, excluded.phone,
            excluded.department_id, excluded.workplace_id, excluded.active),
          suspended = people.suspended AND NOT people.active AND NOT excluded.active
        WHERE people.erased_at IS NULL
        RETURNING id
      )
      INSERT INTO identities (issuer, subject, person_id)
      SELECT ${issuer ?? ''}, subject, id FROM given JOIN saved USING (id) WHERE subject IS NOT NULL
      ON CONFLICT DO NOTHING`
      .execute(tx)
      .catch(refuseTakenNumber);
    onProgress?.(done + batch.length, people.length);
  }
}

export function placesOf(people: Omit<Member, 'id'>[], field: 'department' | 'workplace'): string[] {
  return [...new Set(people.flatMap((person) => person[field] ?? []))];
}
