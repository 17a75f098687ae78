import { type Selectable, sql } from 'kysely';
import type { Bill } from '../contract/bookings.ts';
import type { PayState } from '../contract/payments.ts';
import type { Db } from '../platform/database/database.ts';
import type { Tables } from '../platform/database/tables.ts';
import { found } from '../platform/refusal.ts';
import { billOf, isLapsedHold } from '../seats/rules/bill.ts';

type BookingRow = Selectable<Tables['bookings']>;

export interface Standing {
  /** The booking that the link pays for: its own, or the one its person took on the same slot after it lapsed. */
  booking: BookingRow;
  state: PayState;
  bill: Bill;
  payable: boolean;
}

/** How things stand for a payment link. It goes by the clock, whether or not the engine has noticed a deadline. */
export async function standingOf(db: Db, bookingId: string, now: Date): Promise<Standing> {
  const rows = await db
    .selectFrom('bookings as named')
    .innerJoin('bookings as b', (join) =>
      join.onRef('b.personId', '=', 'named.personId').onRef('b.slotId', '=', 'named.slotId'),
    )
    .selectAll('b')
    .where('named.id', '=', bookingId)
    .where('named.erased', '=', false)
    .execute();
  const bookings = rows.map((row) => (isOverdue(row, now) ? { ...row, status: 'expired' as const } : row));
  const named = found(bookings.find(({ id }) => id === bookingId));
  const successor = bookings.find(({ status }) => status === 'held' || status === 'confirmed');
  const booking = named.status === 'expired' && successor?.currency ? successor : named;
  const bill = found(billOf(booking));

  let state: PayState;
  if (booking.status !== 'expired') state = booking.status;
  else state = isLapsedHold(booking) && (await hasPlaceAgain(db, booking, now)) ? 'lapsed' : 'gone';
  return { booking, state, bill, payable: state !== 'gone' && bill.dueMinor > 0 };
}

function isOverdue({ status, heldUntil }: BookingRow, now: Date): boolean {
  return (status === 'held' || status === 'offered') && heldUntil !== null && heldUntil <= now;
}

/**
 * A forecast, so that nobody is invited to pay for a place they would not get. It takes no lock and binds nobody:
 * the engine decides when the money arrives.
 */
async function hasPlaceAgain(db: Db, { slotId, personId }: BookingRow, now: Date): Promise<boolean> {
  const { rows } = await sql`
    WITH live AS NOT MATERIALIZED (
      SELECT * FROM bookings WHERE status = 'confirmed' OR (status IN ('held', 'offered') AND held_until > ${now})
    )
    SELECT FROM slots s
    JOIN events e ON e.id = s.event_id
    JOIN services v ON v.id = s.service_id
    JOIN people p ON p.id = ${personId}
    CROSS JOIN LATERAL (
      SELECT bool_or(b.times && s.times) AS busy,
        count(*) FILTER (WHERE counts) AS in_event,
        count(*) FILTER (WHERE counts AND o.service_id = s.service_id) AS in_service
      FROM live b JOIN slots o ON o.id = b.slot_id,
        LATERAL (SELECT b.event_id = e.id AND (e.limit_period = 'event'
          OR date_trunc('week', o.local_date::timestamp) = date_trunc('week', s.local_date::timestamp)) AS counts) AS c
      WHERE b.person_id = p.id AND b.replaces_booking_id IS NULL AND NOT b.erased
        AND NOT (b.status = 'offered' AND o.service_id = s.service_id)
    ) AS own
    WHERE s.id = ${slotId} AND NOT s.withdrawn AND s.starts_at > ${now} AND p.active
      AND e.status = 'published' AND (e.opens_at <= ${now}) IS NOT FALSE AND (e.closes_at > ${now}) IS NOT FALSE
      AND (s.starts_at - e.opens_before * interval '1 second' <= ${now}) IS NOT FALSE
      AND s.capacity > (SELECT count(*) FROM live b WHERE b.slot_id = s.id AND b.person_id <> p.id)
      AND own.busy IS NOT TRUE
      AND (own.in_event < e.max_per_person) IS NOT FALSE AND (own.in_service < v.max_per_person) IS NOT FALSE
  `.execute(db);
  return rows.length > 0;
}
