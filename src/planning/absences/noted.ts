import { sql } from 'kysely';
import { resourcesOfTeam } from '../../catalogue/resources.ts';
import type { Absence, NotedAbsence } from '../../contract/planning.ts';
import type { Db } from '../../platform/database/database.ts';
import { newId } from '../../platform/ids.ts';
import { type Act, record } from '../../platform/journal.ts';
import { found, Refusal } from '../../platform/refusal.ts';
import type { Planner } from '../planner.ts';
import { checkAbsence, spanAway } from '../rules/absence.ts';
import { addDays } from '../rules/wall-clock.ts';
import { absentResource } from './affected.ts';

// An absence belongs to its specialist or room, so it holds in every event of their team.

export function teamAbsences(db: Db, { teamId }: Pick<Planner, 'teamId'>): Promise<NotedAbsence[]> {
  return db
    .selectFrom('absences')
    .select(['id', 'resourceId', 'firstDate', 'fromMinute as from', 'lastDate', 'toMinute as to'])
    .where('resourceId', 'in', resourcesOfTeam(db, teamId).clearSelect().select('id'))
    .orderBy('firstDate')
    .orderBy('fromMinute')
    .execute();
}

/** Those that are not over yet. */
export async function listAbsences(db: Db, planner: Planner, now: Date): Promise<NotedAbsence[]> {
  const absences = await teamAbsences(db, planner);
  const mine = await managedAmong(db, planner, absences);
  const clocks = planner.locationIds.map((locationId) => planner.clockAt({ locationId }));
  return absences.filter(
    (absence) => mine.has(absence.resourceId) && clocks.some((clock) => spanAway(absence, clock).end > now.getTime()),
  );
}

/** Noting the same absence again changes nothing. */
export async function noteAbsence(tx: Db, planner: Planner, act: Act, absence: Absence): Promise<NotedAbsence> {
  const { resourceId, firstDate, from, lastDate, to } = absence;
  await absentResource(tx, planner, absence);
  checkAbsence(absence);
  if (!(await managedAmong(tx, planner, [absence])).has(resourceId)) throw new Refusal('not_found');
  const fresh = newId();
  const { id } = await tx
    .insertInto('absences')
    .values({ id: fresh, resourceId, firstDate, fromMinute: from, lastDate, toMinute: to })
    .onConflict((conflict) => conflict.constraint('absence_once').doUpdateSet({ resourceId }))
    .returning('id')
    .executeTakeFirstOrThrow();
  if (id === fresh) await record(tx, act, { kind: 'absence.noted', teamId: planner.teamId, subjectId: resourceId });
  return { id, resourceId, firstDate, from, lastDate, to };
}

/** A doctor who is ill stays so when their name is corrected. */
export async function copyAbsences(tx: Db, fromId: string, resourceId: string): Promise<void> {
  const absences = await tx.selectFrom('absences').selectAll().where('resourceId', '=', fromId).execute();
  if (absences.length === 0) return;
  await tx
    .insertInto('absences')
    .values(absences.map((absence) => ({ ...absence, id: newId(), resourceId })))
    .onConflict((conflict) => conflict.constraint('absence_once').doNothing())
    .execute();
}

export async function removeAbsence(tx: Db, planner: Planner, act: Act, id: string): Promise<Record<string, never>> {
  const { resourceId } = found((await listAbsences(tx, planner, act.now)).find((absence) => absence.id === id));
  await tx.deleteFrom('absences').where('id', '=', id).execute();
  await record(tx, act, { kind: 'absence.removed', teamId: planner.teamId, subjectId: resourceId });
  return {};
}

/** Nothing is planned into the past, so there is no reason to keep when someone was ill. */
export async function forgetPastAbsences(db: Db, now: Date): Promise<void> {
  // No zone is a whole day away from UTC.
  await db
    .deleteFrom('absences')
    .where('lastDate', '<', addDays(now.toISOString().slice(0, 10), -1))
    .execute();
}

/** A role at one location covers only the specialists and rooms that have slots there. */
async function managedAmong(db: Db, planner: Planner, absences: readonly Absence[]): Promise<Set<string>> {
  const ids = absences.map(({ resourceId }) => resourceId);
  if (planner.mayPlan()) return new Set(ids);
  const rows = await db
    .selectFrom('slotResources')
    .innerJoin('slots', 'slots.id', 'slotId')
    .select('resourceId')
    .distinct()
    .where(sql<boolean>`resource_id = ANY (${ids}) AND location_id = ANY (${planner.locationIds})`)
    .execute();
  return new Set(rows.map(({ resourceId }) => resourceId));
}
