import { sql } from 'kysely';
import type { Grantee } from '../../contract/access.ts';
import type { Team } from '../../contract/roles.ts';
import { type Db, violated } from '../../platform/database/database.ts';
import { type ScopeFinder, within } from '../../platform/http/access.ts';
import { newId } from '../../platform/ids.ts';
import { type Act, record } from '../../platform/journal.ts';
import { found, Refusal } from '../../platform/refusal.ts';

export const teamScope: ScopeFinder = (db, id) =>
  db.selectFrom('teams').select('id as teamId').where('id', '=', id).executeTakeFirst();

export async function addTeam(tx: Db, act: Act, name: string): Promise<Team> {
  const team = { id: newId(), name };
  await tx.insertInto('teams').values(team).execute();
  await record(tx, act, { kind: 'team.created', teamId: team.id, subjectId: team.id });
  return team;
}

/** The teams for which the caller holds a role. */
export function listTeams(db: Db, who: Grantee): Promise<Team[]> {
  const teams = db
    .selectFrom('teams')
    .selectAll()
    .where(within(who, 'view', { teamId: 'teams.id' }));
  return teams.orderBy(sql`name COLLATE "und-x-icu"`).execute();
}

export async function renameTeam(tx: Db, act: Act, id: string, name: string): Promise<Team> {
  const team = found(
    await tx.updateTable('teams').set({ name }).where('id', '=', id).returningAll().executeTakeFirst(),
  );
  await record(tx, act, { kind: 'team.renamed', teamId: id, subjectId: id });
  return team;
}

/** Only a team that owns nothing and has no staff can go. */
export async function deleteTeam(tx: Db, act: Act, id: string): Promise<void> {
  const inUse = new Refusal('wrong_state', {
    reason: 'team_in_use',
    detail: 'The team still has events, resources, roles, tokens, hold sources or guests.',
  });
  const tokens = tx.selectFrom('apiTokens').select('id').where('teamId', '=', id).where('revokedAt', 'is', null);
  if (await tokens.executeTakeFirst()) throw inUse;
  try {
    found(await tx.deleteFrom('teams').where('id', '=', id).returning('id').executeTakeFirst());
  } catch (error) {
    throw violated(error) ? inUse : error;
  }
  await record(tx, act, { kind: 'team.deleted', teamId: id, subjectId: id });
}
