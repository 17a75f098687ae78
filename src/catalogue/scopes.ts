import type { ScopeFinder } from '../platform/http/access.ts';

export const eventScope: ScopeFinder = (db, id) =>
  db.selectFrom('events').select(['teamId', 'id as eventId']).where('id', '=', id).executeTakeFirst();

export const locationScope: ScopeFinder = (db, id) =>
  db
    .selectFrom('locations')
    .innerJoin('events', 'events.id', 'locations.eventId')
    .select(['teamId', 'eventId', 'locations.id as locationId'])
    .where('locations.id', '=', id)
    .executeTakeFirst();
