import { type SelectQueryBuilder, sql } from 'kysely';
import type { BookingLedger } from '../contract/payments.ts';
import type { Db } from '../platform/database/database.ts';
import type { Tables } from '../platform/database/tables.ts';
import { inOrder } from '../seats/reads/booking-sql.ts';
import type { PaymentDeps } from './deps.ts';

export async function showLedger({ db, settings }: PaymentDeps, bookingId: string): Promise<BookingLedger> {
  const entries = await entriesOf(db, bookingId);
  const refunds = await db
    .selectFrom('paymentRefunds as r')
    .selectAll('r')
    .where('r.bookingId', 'in', placesBeside(db, bookingId))
    .where('r.state', '<>', 'done')
    .orderBy('r.id')
    .execute();
  const { discountReason } = await db
    .selectFrom('bookings')
    .select('discountReason')
    .where('id', '=', bookingId)
    .executeTakeFirstOrThrow();
  return { entries, refunds, discountReason, payUrl: `${settings.BASE_URL}/pay/${bookingId}` };
}

/** The places of this booking's order, whose money is one purse. */
function placesBeside(db: Db, bookingId: string): SelectQueryBuilder<Tables, 'bookings', { id: string }> {
  const orderId = db.selectFrom('bookings').select('orderId').where('id', '=', bookingId);
  return db.selectFrom('bookings').select('id').where(inOrder(orderId));
}

/** Every payment that has been with this booking's order, and the refunds and voids of its money there. */
export function entriesOf(db: Db, bookingId: string): Promise<BookingLedger['entries']> {
  const places = placesBeside(db, bookingId);
  const refundable = sql<number>`(SELECT coalesce(sum(amount_minor), 0) FROM allocations
    WHERE payment_id = l.id AND refund_id IS NULL AND booking_id IN ${places})`;
  const payments = sql`ARRAY(SELECT payment_id FROM allocations WHERE booking_id IN ${places})`;
  const online = sql<boolean>`l.kind = 'payment' AND EXISTS (SELECT FROM payment_attempts WHERE reference = l.reference)`;
  return db
    .selectFrom('ledger as l')
    .leftJoin('people', 'people.id', 'l.actorId')
    .leftJoin('paymentReceipts', 'paymentReceipts.id', 'l.id')
    .select('paymentReceipts.state as receipt')
    .select(['l.id', 'l.bookingId', 'l.kind', 'l.amountMinor', 'l.currency', 'l.method', 'l.paymentId', 'l.at'])
    .select(['l.test', refundable.as('refundableMinor'), online.as('online'), 'people.name as by'])
    .where(
      sql<boolean>`l.id = ANY (${payments})
      OR (l.payment_id = ANY (${payments}) AND (l.kind = 'void' OR l.booking_id IN ${places}))`,
    )
    .orderBy('l.at')
    .orderBy('l.id')
    .execute();
}
