import { type Expression, type RawBuilder, type SqlBool, sql } from 'kysely';
import type { BookingFilter, BookingStatus } from '../../contract/bookings.ts';
import { containing } from '../../platform/search-text.ts';

/** A deadline holds by the clock: past it a booking is expired, whether or not a turn has written that down. */
export function statusAt(now: Date): RawBuilder<BookingStatus> {
  return sql`CASE WHEN bookings.status IN ('offered', 'held') AND bookings.held_until <= ${now}
    THEN 'expired' ELSE bookings.status END`;
}

/** The filter as a condition on `bookings` joined with `slots` and `people`. Lists and exports share it. */
export function matching(filter: BookingFilter, now: Date): Expression<SqlBool> {
  const { status, live, locationId, serviceId, slotId, personId, resourceId, from, to, search } = filter;
  const conditions = [
    sql`true`,
    status && sql`${statusAt(now)} = ${status}`,
    live && sql`${statusAt(now)} IN ('offered', 'held', 'confirmed')`,
    locationId && sql`slots.location_id = ${locationId}`,
    serviceId && sql`slots.service_id = ${serviceId}`,
    slotId && sql`bookings.slot_id = ${slotId}`,
    personId && sql`bookings.person_id = ${personId}`,
    resourceId && sql`slots.id IN (SELECT slot_id FROM slot_resources WHERE resource_id = ${resourceId})`,
    from && sql`slots.ends_at > ${from}`,
    to && sql`slots.starts_at < ${to}`,
    from && to && (from < to ? sql`slots.times && tstzrange(${from}, ${to})` : sql`false`),
    search && searchFor(search),
  ].filter((condition) => !!condition);
  return sql`(${sql.join(conditions, sql` AND `)})`;
}

/** By name, personnel number or code. */
export function namedOrCoded(words: string): RawBuilder<SqlBool> {
  return sql`(people.search_name LIKE ${containing(words)} OR lower(people.personnel_number) LIKE ${containing(words)}
    OR right(bookings.id::text, 8) = ${words.toLowerCase()})`;
}

function searchFor(words: string): RawBuilder<unknown> {
  const ways = [namedOrCoded(words)];
  if (/^[\d\s()+-]+$/.test(words)) {
    // Numbers are kept as +7…, and people in Russia type them as 8….
    const digits = words.replace(/\D/g, '').replace(/^8(?=\d{10}$)/, '');
    if (digits.length >= 3) ways.push(sql`concat(people.phone, ' ', bookings.phone) LIKE ${`%${digits}%`}`);
  }
  return sql`(${sql.join(ways, sql` OR `)})`;
}
