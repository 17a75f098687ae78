import type { Expression, SqlBool } from 'kysely';
import { type Grantee, grantsFor, may } from '../contract/access.ts';
import { page } from '../contract/common.ts';
import { Department, FoundPerson, LookupQuery, Workplace } from '../contract/people.ts';
import { listDepartments } from '../people/roster/departments.ts';
import { lookUpPeople } from '../people/roster/lookup.ts';
import { listWorkplaces } from '../people/roster/workplaces.ts';
import { staffAnywhere } from '../platform/http/access.ts';
import type { Platform } from '../platform/platform.ts';
import { membersInReach } from './reach.ts';

/** What any staff see of the roster. The routes are here, above it, because the rules of who may book decide that. */
export function reachRoutes({ api, db }: Platform): void {
  const access = staffAnywhere('view');
  // Whoever writes the rules needs every name to choose from.
  const among = async (who: Grantee): Promise<Expression<SqlBool> | undefined> =>
    grantsFor(who, 'schedule').length > 0 || may(who, 'view', { teamId: null }) ? undefined : membersInReach(db, who);

  api.get(
    '/people/lookup',
    {
      summary: 'Find people who could book within your scope, or have come to it',
      access,
      query: LookupQuery,
      returns: page(FoundPerson),
    },
    async ({ caller, query }) => ({
      items: await lookUpPeople(db, caller, await membersInReach(db, caller), query),
      next: null,
    }),
  );
  api.get('/departments', { summary: 'List departments', access, returns: page(Department) }, async ({ caller }) => ({
    items: await listDepartments(db, await among(caller)),
    next: null,
  }));
  api.get('/workplaces', { summary: 'List workplaces', access, returns: page(Workplace) }, async ({ caller }) => ({
    items: await listWorkplaces(db, await among(caller)),
    next: null,
  }));
}
