import { type Expression, type RawBuilder, type SqlBool, sql } from 'kysely';
import { type Grant, type Grantee, may, type Scope } from '../../contract/access.ts';
import type { WantedGrant } from '../../contract/roles.ts';
import type { Db } from '../../platform/database/database.ts';
import { type ScopeFinder, within } from '../../platform/http/access.ts';
import { invalid, Refusal } from '../../platform/refusal.ts';

/**
 * The grant in its stored form, and where it lies. An administrator holds every permission within their scope,
 * so checking the scope is enough for nobody to give more than they hold.
 */
export async function permittedGrant(
  db: Db,
  giver: Grantee,
  wanted: WantedGrant,
): Promise<{ grant: Grant; scope: Required<Scope> }> {
  const scope = await findScope(db, wanted);
  if (!scope || !may(giver, 'administer', scope)) {
    throw new Refusal((wanted.teamId ?? wanted.eventId ?? wanted.locationId) ? 'not_found' : 'forbidden');
  }
  for (const field of ['eventId', 'teamId'] as const) {
    if (wanted[field] && wanted[field] !== scope[field]) throw invalid(field, 'Does not go with the narrower scope');
  }
  return { grant: { ...scope, role: wanted.role, teamId: scope.eventId ? null : scope.teamId }, scope };
}

export const eventScope: ScopeFinder = (db, id) =>
  db.selectFrom('events').select(['teamId', 'id as eventId']).where('id', '=', id).executeTakeFirst();

/** It holds the event until the commit, so a move to another team either comes first or finds the new grant. */
async function findScope(
  db: Db,
  { teamId, eventId, locationId }: Omit<WantedGrant, 'role'>,
): Promise<Required<Scope> | undefined> {
  if (locationId) {
    const location = db.selectFrom('locations').innerJoin('events', 'events.id', 'eventId');
    return location
      .select(['teamId', 'eventId', 'locations.id as locationId'])
      .where('locations.id', '=', locationId)
      .forShare('events')
      .executeTakeFirst();
  }
  if (eventId) {
    const event = await db
      .selectFrom('events')
      .select('teamId')
      .where('id', '=', eventId)
      .forShare()
      .executeTakeFirst();
    return event && { ...event, eventId, locationId: null };
  }
  if (teamId && !(await db.selectFrom('teams').select('id').where('id', '=', teamId).executeTakeFirst()))
    return undefined;
  return { teamId: teamId ?? null, eventId: null, locationId: null };
}

/** A table of roles or tokens as `grants`, with the names of each row's scope and the team that it falls under. */
export function namedGrants(table: 'roles' | 'api_tokens'): RawBuilder<unknown> {
  return sql`(
    SELECT g.*, t.id AS owner_id, t.name AS team_name, e.title AS event_title, l.name AS location_name
    FROM ${sql.table(table)} g
      LEFT JOIN events e ON e.id = g.event_id
      LEFT JOIN locations l ON l.id = g.location_id
      LEFT JOIN teams t ON t.id = coalesce(g.team_id, e.team_id)
  ) AS grants`;
}

/** Which rows of `namedGrants` this administrator may see and take away. */
export function administeredBy(who: Grantee): Expression<SqlBool> {
  return within(who, 'administer', {
    teamId: 'grants.ownerId',
    eventId: 'grants.eventId',
    locationId: 'grants.locationId',
  });
}
