import { type SelectQueryBuilder, sql } from 'kysely';
import type { Impact } from '../contract/planning.ts';
import type { Db } from '../platform/database/database.ts';
import type { Tables } from '../platform/database/tables.ts';

type Contact = Omit<Impact['people'][number], 'slotId'>;

/** Bookings with who comes and whom to ring. A dependant has no phone, so it is the owner's. */
export function bookingsWithContacts(
  db: Db,
): SelectQueryBuilder<Tables & { owners: Tables['people'] }, 'bookings' | 'people' | 'owners', Contact> {
  return db
    .selectFrom('bookings')
    .innerJoin('people', 'people.id', 'bookings.personId')
    .innerJoin('people as owners', 'owners.id', 'bookings.ownerId')
    .select([
      'bookings.id as bookingId',
      'people.name',
      'owners.personnelNumber',
      sql<string | null>`CASE WHEN owners.id <> people.id THEN owners.name END`.as('ownerName'),
      sql<string | null>`coalesce(bookings.phone, owners.phone)`.as('phone'),
    ]);
}
