import type { Scope } from '../contract/access.ts';
import type { Db } from '../platform/database/database.ts';
import type { ScopeFinder } from '../platform/http/access.ts';

export type Owned = Scope & { personId: string };

export const slotScope: ScopeFinder = (db, id) =>
  db
    .selectFrom('slots')
    .innerJoin('events', 'events.id', 'slots.eventId')
    .select(['teamId', 'eventId', 'locationId'])
    .where('slots.id', '=', id)
    .executeTakeFirst();

export function bookingScope(db: Db, id: string): Promise<Owned | undefined> {
  return db
    .selectFrom('bookings')
    .innerJoin('slots', 'slots.id', 'bookings.slotId')
    .innerJoin('events', 'events.id', 'bookings.eventId')
    .select(['teamId', 'bookings.eventId', 'locationId', 'personId'])
    .where('bookings.id', '=', id)
    .executeTakeFirst();
}

export function entryScope(db: Db, id: string): Promise<Owned | undefined> {
  return db
    .selectFrom('waitlistEntries')
    .innerJoin('events', 'events.id', 'waitlistEntries.eventId')
    .select(['teamId', 'eventId', 'locationId', 'personId'])
    .where('waitlistEntries.id', '=', id)
    .executeTakeFirst();
}
