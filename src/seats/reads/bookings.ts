import { type Expression, type SqlBool, sql } from 'kysely';
import { z } from 'zod';
import type { BookingDetails, BookingQuery } from '../../contract/bookings.ts';
import { Id, Instant, type Page } from '../../contract/common.ts';
import type { Db } from '../../platform/database/database.ts';
import { pageOf, readCursor } from '../../platform/database/paging.ts';
import { bookingCode } from '../answers.ts';
import { billOf } from '../rules/bill.ts';
import { readTimes } from '../times.ts';
import { matching, statusAt } from './booking-filter.ts';

/** In order of their start. `reach` is a condition on `bookings`, `slots` and `events` that says which may be seen. */
export async function listBookings(
  db: Db,
  reach: Expression<SqlBool>,
  query: z.output<typeof BookingQuery>,
  now: Date,
): Promise<Page<BookingDetails>> {
  const after = readCursor(query.cursor, z.tuple([Instant, Id]));
  const rows = await db
    .selectFrom('bookings')
    .innerJoin('slots', 'slots.id', 'bookings.slotId')
    .innerJoin('events', 'events.id', 'slots.eventId')
    .leftJoin('people', 'people.id', 'bookings.personId')
    .select(['bookings.id', 'slots.startsAt'])
    .where(reach)
    .where(matching(query, now))
    .$if(!!after, (list) =>
      list
        .where('slots.startsAt', '>=', after![0])
        .where(sql<boolean>`(slots.starts_at, bookings.id) > (${after![0]}, ${after![1]})`),
    )
    .orderBy('slots.startsAt')
    .orderBy('bookings.id')
    .limit(query.limit + 1)
    .execute();
  const { items, next } = pageOf(rows, query.limit, (row) => [row.startsAt, row.id]);
  return {
    items: await bookingsById(
      db,
      items.map((row) => row.id),
      now,
    ),
    next,
  };
}

/** In order of their start. */
export async function bookingsById(db: Db, ids: readonly string[], now: Date): Promise<BookingDetails[]> {
  const rows = await db
    .selectFrom('bookings')
    .innerJoin('slots', 'slots.id', 'bookings.slotId')
    .innerJoin('events', 'events.id', 'bookings.eventId')
    .innerJoin('locations', 'locations.id', 'slots.locationId')
    .innerJoin('services', 'services.id', 'slots.serviceId')
    .innerJoin('people', 'people.id', 'bookings.personId')
    .selectAll('bookings')
    .select([
      statusAt(now).as('statusNow'),
      'slots.withdrawnReason',
      'events.cancelCutoff',
      sql<BookingDetails['event']>`json_build_object('id', events.id, 'title', title)`.as('event'),
      sql<BookingDetails['location']>`json_build_object(
        'id', locations.id, 'name', locations.name, 'address', address, 'timeZone', time_zone)`.as('location'),
      sql<BookingDetails['service']>`json_build_object(
        'id', services.id, 'name', services.name, 'preparation', preparation)`.as('service'),
      sql<BookingDetails['resources']>`to_json(ARRAY(
        SELECT json_build_object('id', id, 'kind', kind, 'name', name)
        FROM slot_resources JOIN resources ON id = resource_id WHERE slot_id = slots.id ORDER BY kind DESC, name))`.as(
        'resources',
      ),
      sql<BookingDetails['person']>`CASE WHEN erased_at IS NULL THEN json_build_object(
        'name', people.name, 'personnelNumber', personnel_number, 'phone', people.phone) END`.as('person'),
      sql<boolean>`NOT people.active AND erased_at IS NULL`.as('deactivated'),
    ])
    .where(sql<boolean>`bookings.id = ANY (${ids})`)
    .orderBy('slots.startsAt')
    .orderBy('bookings.id')
    .execute();
  return rows.map((row) => {
    const dates = readTimes(row.times);
    const { start } = dates[0]!;
    const booking = { ...row, status: row.statusNow };
    const changeableUntil = new Date(start.getTime() - (row.cancelCutoff ?? 0) * 1000);
    return {
      ...booking,
      code: bookingCode(row.id),
      bill: billOf(booking),
      dates,
      start,
      end: dates.at(-1)!.end,
      changeableUntil,
    };
  });
}
