import { sql } from 'kysely';
import type { BookingLedger } from '../contract/payments.ts';
import type { Db } from '../platform/database/database.ts';
import type { PaymentDeps } from './deps.ts';

export async function showLedger({ db, settings }: PaymentDeps, bookingId: string): Promise<BookingLedger> {
  const entries = await entriesOf(db, bookingId);
  const refunds = await db
    .selectFrom('paymentRefunds as r')
    .innerJoin('ledger', 'ledger.id', 'r.paymentId')
    .selectAll('r')
    .where('ledger.bookingId', '=', bookingId)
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

export function entriesOf(db: Db, bookingId: string): Promise<BookingLedger['entries']> {
  const refundable = sql<number>`CASE WHEN l.kind = 'refund' THEN 0 ELSE greatest(0, l.amount_minor
    - (SELECT coalesce(sum(amount_minor), 0) FROM ledger WHERE booking_id = l.booking_id AND payment_id = l.id)
    - (SELECT coalesce(sum(amount_minor), 0) FROM payment_refunds WHERE payment_id = l.id AND state = 'pending')) END`;
  const online = sql<boolean>`l.kind = 'payment' AND EXISTS (SELECT FROM payment_attempts WHERE reference = l.reference)`;
  return db
    .selectFrom('ledger as l')
    .leftJoin('people', 'people.id', 'l.actorId')
    .select(['l.id', 'l.bookingId', 'l.kind', 'l.amountMinor', 'l.currency', 'l.method', 'l.paymentId', 'l.at'])
    .select(['l.test', refundable.as('refundableMinor'), online.as('online'), 'people.name as by'])
    .where('l.bookingId', '=', bookingId)
    .orderBy('l.at')
    .orderBy('l.id')
    .execute();
}
