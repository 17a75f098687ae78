import { type Expression, type SqlBool, sql } from 'kysely';
import { type Grantee, mayInPart } from '../../contract/access.ts';
import type { FoundPerson, LookupQuery } from '../../contract/people.ts';
import type { Db } from '../../platform/database/database.ts';
import { within } from '../../platform/http/access.ts';
import { Refusal } from '../../platform/refusal.ts';
import { BY_NAME, namedBy, reachedBy, summaries } from './find-people.ts';

const MAX_FOUND = 20;

/** Finds people for staff to choose from. It gives a handful for a search, and is no way to read the roster. */
export async function lookUpPeople(
  db: Db,
  who: Grantee,
  { search, ids, eventId, kind }: LookupQuery,
): Promise<FoundPerson[]> {
  let people = summaries(db)
    .select(sql<string | null>`CASE WHEN kind <> 'member' THEN coalesce(phone, email) END`.as('contact'))
    .where(knownTo(who))
    .orderBy(BY_NAME);
  if (eventId) people = people.where(await inAudienceOf(db, who, eventId));
  if (kind) people = people.where('kind', '=', kind);
  if (ids) return people.where('id', 'in', ids).execute();
  if (!search) return [];
  const matching = sql<boolean>`(${namedBy(search)} OR (kind <> 'member' AND ${reachedBy(search)}))`;
  return people.where('active', '=', true).where(matching).limit(MAX_FOUND).execute();
}

/** A condition on `people`: every member, and the outsiders who have come to the caller's own events. */
export function knownTo(who: Grantee): Expression<SqlBool> {
  const atAnyLocation = { grants: who.grants.map((grant) => ({ ...grant, locationId: null })) };
  const ownEvents = sql`(SELECT id FROM events WHERE ${within(atAnyLocation, 'view', { teamId: 'events.teamId', eventId: 'events.id' })})`;
  return sql`(people.kind = 'member'
    OR ${within(who, 'view', { teamId: 'people.teamId' })}
    OR people.first_event_id IN ${ownEvents}
    OR EXISTS (SELECT FROM bookings WHERE person_id = people.id AND NOT erased AND event_id IN ${ownEvents})
    OR EXISTS (SELECT FROM waitlist_entries WHERE person_id = people.id AND status = 'waiting' AND event_id IN ${ownEvents}))`;
}

async function inAudienceOf(db: Db, who: Grantee, eventId: string): Promise<Expression<SqlBool>> {
  const event = await db
    .selectFrom('events')
    .select(['teamId', 'audience'])
    .where('id', '=', eventId)
    .executeTakeFirst();
  if (!event || !mayInPart(who, 'view', { teamId: event.teamId, eventId })) throw new Refusal('not_found');
  if (event.audience === 'members') return sql`kind = 'member'`;
  if (event.audience === 'verified') return sql`kind <> 'guest'`;
  return sql`(kind <> 'guest' OR people.team_id IS NOT DISTINCT FROM ${event.teamId})`;
}
