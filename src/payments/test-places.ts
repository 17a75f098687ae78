import { sql } from 'kysely';
import { MAX_TEST_PLACES, type PaymentSettings } from '../contract/payments.ts';
import { bookingCode } from '../contract/rules/code.ts';
import type { Db } from '../platform/database/database.ts';
import { matching } from '../seats/reads/booking-filter.ts';

/** A team's places that are still to come and were paid in test mode: real places, taken with no real money. */
export async function testPlacesOf(
  db: Db,
  teamId: string | null,
  now: Date,
): Promise<Pick<PaymentSettings, 'testPlaces' | 'testPlaceCount'>> {
  const rows = await db
    .selectFrom('bookings')
    .innerJoin('slots', 'slots.id', 'bookings.slotId')
    .innerJoin('events', 'events.id', 'bookings.eventId')
    .innerJoin('locations', 'locations.id', 'slots.locationId')
    .select(['bookings.id as bookingId', 'bookings.eventId', 'title as eventTitle', 'startsAt as start', 'timeZone'])
    .select(sql<number>`count(*) OVER ()`.as('count'))
    .where(sql<boolean>`paid_in_test`)
    .where('teamId', 'is not distinct from', teamId)
    .where(matching({ live: true, from: now }, now))
    .orderBy('startsAt')
    .orderBy('bookings.id')
    .limit(MAX_TEST_PLACES)
    .execute();
  return {
    testPlaces: rows.map((row) => ({ ...row, code: bookingCode(row.bookingId) })),
    testPlaceCount: rows[0]?.count ?? 0,
  };
}
