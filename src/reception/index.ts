import { locationScope } from '../catalogue/scopes.ts';
import { page } from '../contract/common.ts';
import { DayCounts, DayQuery, Visit, VisitQuery } from '../contract/reception.ts';
import { staff } from '../platform/http/access.ts';
import type { Platform } from '../platform/platform.ts';
import { countVisits, dayAt, listVisits } from './day.ts';

export function installReception({ api, db }: Platform): void {
  const access = staff('reception', locationScope);
  api.get(
    '/locations/:id/reception',
    { summary: "List a day's visits at a location", access, query: VisitQuery, returns: page(Visit) },
    async ({ caller, params, query, act }) =>
      listVisits(db, await dayAt(db, caller, params.id, query.date, act.now), query),
  );
  api.get(
    '/locations/:id/reception/counts',
    { summary: "Count a day's visits at a location", access, query: DayQuery, returns: DayCounts },
    async ({ caller, params, query, act }) => countVisits(db, await dayAt(db, caller, params.id, query.date, act.now)),
  );
}
