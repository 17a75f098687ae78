import { mayInPart } from '../contract/access.ts';
import type { EventPage } from '../contract/catalogue.ts';
import { knownTo } from '../people/roster/lookup.ts';
import type { Db } from '../platform/database/database.ts';
import type { Caller } from '../platform/http/access.ts';
import type { Platform } from '../platform/platform.ts';
import { found, Refusal } from '../platform/refusal.ts';
import { inAudience } from './audience.ts';
import { BY_NAME } from './by-name.ts';
import type { EventRow } from './change-event.ts';
import { type Applicant, type Eligibility, whyIneligible } from './eligibility.ts';
import { publicPart, visibleEvent } from './read-events.ts';
import { withPrice } from './services.ts';
import type { UsedResources } from './used-resources.ts';

type Viewer = Applicant & NonNullable<Caller['person']>;

/** Everything the visitor's page needs but the slots. It says why someone is left out, and never who is let in. */
export async function eventPage(
  { db, settings, clock }: Platform,
  resourcesOf: UsedResources,
  caller: Caller | null,
  eventId: string,
  asPersonId: string | undefined,
): Promise<EventPage> {
  const event = await visibleEvent(db, caller, eventId);
  const [viewer, locations, services, resources] = await Promise.all([
    asPersonId ? previewed(db, caller, event, asPersonId) : caller?.person && readViewer(db, caller.person.id),
    db.selectFrom('locations').selectAll().where('eventId', '=', eventId).orderBy(BY_NAME).execute(),
    db.selectFrom('services').selectAll().where('eventId', '=', eventId).orderBy(BY_NAME).execute(),
    resourcesOf(event.id),
  ]);
  const whyNot = (level: { eligibility: Eligibility | null }) =>
    (viewer && whyIneligible(level.eligibility, viewer)) ?? null;
  const outsider = viewer && !inAudience(event, viewer);
  return {
    event: { ...publicPart(settings, event), ineligible: outsider ? 'audience' : whyNot(event) },
    locations: locations.map((location) => ({ ...location, ineligible: whyNot(location) })),
    services: services.map((service) => ({ ...withPrice(service), ineligible: whyNot(service) })),
    resources,
    now: clock.now(),
  };
}

async function previewed(db: Db, caller: Caller | null, event: EventRow, personId: string): Promise<Viewer> {
  if (!caller) throw new Refusal('unauthenticated');
  if (!mayInPart(caller, 'schedule', { teamId: event.teamId, eventId: event.id })) throw new Refusal('forbidden');
  const known = db.selectFrom('people').select('id').where('id', '=', personId).where(knownTo(caller));
  return found((await known.executeTakeFirst()) && (await readViewer(db, personId)));
}

async function readViewer(db: Db, personId: string): Promise<Viewer | undefined> {
  const person = await db
    .selectFrom('people')
    .leftJoin('departments', 'departments.id', 'people.departmentId')
    .select(['people.id', 'kind', 'teamId', 'workplaceId', 'lineage'])
    .where('people.id', '=', personId)
    .where('erasedAt', 'is', null)
    .where('kind', '<>', 'dependant')
    .$narrowType<Pick<Viewer, 'kind'>>()
    .executeTakeFirst();
  return person && { ...person, departmentIds: person.lineage ?? [] };
}
