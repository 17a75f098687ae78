import { eventScope } from '../../catalogue/scopes.ts';
import { Empty, page } from '../../contract/common.ts';
import { Absence, AbsenceId, Aftermath, Disruption, DryRun, Impact, NotedAbsence } from '../../contract/planning.ts';
import { staffInPart } from '../../platform/http/access.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Seats } from '../../seats/index.ts';
import { plannerOf } from '../planner.ts';
import { readImpact } from './impact.ts';
import { forgetPastAbsences, listAbsences, noteAbsence, removeAbsence } from './noted.ts';
import { applyRemedy } from './remedy.ts';

export function disruptionRoutes({ api, db, database, jobs, clock }: Platform, seats: Seats): void {
  const access = staffInPart('schedule', eventScope);

  api.get(
    '/events/:id/disruption',
    { summary: 'See who is affected when a specialist or a room is away', access, query: Absence, returns: Impact },
    ({ caller, act, params, query }) => readImpact(db, caller, params.id, query, act.now),
  );
  api.post(
    '/events/:id/disruption',
    {
      summary: 'Substitute, shift, move people to free slots, or withdraw',
      access,
      query: DryRun,
      body: Disruption,
      returns: Aftermath,
    },
    async ({ caller, act, params, query, body }) =>
      applyRemedy({ db, seats, planner: await plannerOf(db, caller, params.id), act, ...query }, body),
  );

  api.get(
    '/events/:id/absences',
    { summary: "List the coming absences of the team's specialists and rooms", access, returns: page(NotedAbsence) },
    async ({ caller, act, params }) => ({
      items: await listAbsences(db, await plannerOf(db, caller, params.id), act.now),
      next: null,
    }),
  );
  api.post(
    '/events/:id/absences',
    {
      summary: 'Note an absence, changing no slot',
      access,
      body: Absence.strict(),
      returns: NotedAbsence,
      status: 201,
    },
    ({ caller, act, params, body }) =>
      database.transaction(async (tx) => noteAbsence(tx, await plannerOf(tx, caller, params.id), act, body)),
  );
  api.post(
    '/events/:id/absences/remove',
    { summary: 'Remove an absence, changing no slot', access, body: AbsenceId, returns: Empty },
    ({ caller, act, params, body }) =>
      database.transaction(async (tx) => removeAbsence(tx, await plannerOf(tx, caller, params.id), act, body.id)),
  );
  jobs.cron('past absences', '45 3 * * *', () => forgetPastAbsences(db, clock.now()));
}
