import { eventScope } from '../../catalogue/scopes.ts';
import { Absence, Aftermath, Disruption, DryRun, Impact } from '../../contract/planning.ts';
import { staffInPart } from '../../platform/http/access.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Seats } from '../../seats/index.ts';
import { plannerOf } from '../planner.ts';
import { readImpact } from './impact.ts';
import { applyRemedy } from './remedy.ts';

export function disruptionRoutes({ api, db }: Platform, seats: Seats): void {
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
      applyRemedy(seats, await plannerOf(db, caller, params.id), act, body, query.dryRun),
  );
}
