import type { Selectable } from 'kysely';
import type { Bill } from '../contract/bookings.ts';
import type { PayState } from '../contract/payments.ts';
import { billOf } from '../contract/rules/bill.ts';
import { statusAt } from '../contract/rules/status.ts';
import type { Database } from '../platform/database/database.ts';
import type { Tables } from '../platform/database/tables.ts';
import { found } from '../platform/refusal.ts';
import { wouldConfirm } from '../seats/engine/forecast.ts';

type BookingRow = Selectable<Tables['bookings']>;

export interface LinkStatus {
  /** The booking that the link pays for: its own, or the one its person took on the same slot after it lapsed. */
  booking: BookingRow;
  state: PayState;
  bill: Bill;
  payable: boolean;
}

/** How things stand for a payment link. It goes by the clock, whether or not the engine has noticed a deadline. */
export async function linkStatusOf(database: Database, bookingId: string, now: Date): Promise<LinkStatus> {
  const rows = await database.db
    .selectFrom('bookings as named')
    .innerJoin('bookings as b', (join) =>
      join.onRef('b.personId', '=', 'named.personId').onRef('b.slotId', '=', 'named.slotId'),
    )
    .selectAll('b')
    .where('named.id', '=', bookingId)
    .where('named.erased', '=', false)
    .execute();
  const bookings = rows.map((row) => ({ ...row, status: statusAt(row, now) }));
  const named = found(bookings.find(({ id }) => id === bookingId));
  const successor = bookings.find(({ status }) => status === 'held' || status === 'confirmed');
  const booking = named.status === 'expired' && successor?.currency ? successor : named;
  const bill = found(billOf(booking));

  const due = { amountMinor: bill.dueMinor, currency: bill.currency };
  let state: PayState;
  if (booking.status !== 'expired') state = booking.status;
  else state = due.amountMinor > 0 && (await wouldConfirm(database, booking, due, now)) ? 'lapsed' : 'gone';
  return { booking, state, bill, payable: state !== 'gone' && bill.dueMinor > 0 };
}
