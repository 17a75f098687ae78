import type { PayPage } from '../contract/payments.ts';
import { mailboxesOf } from '../people/mailbox.ts';
import type { Database, Db } from '../platform/database/database.ts';
import { bookingCode } from '../seats/answers.ts';
import { readTimes } from '../seats/times.ts';
import { waysToPay } from './accounts.ts';
import { fitsStripe } from './rules/amounts.ts';
import type { AccountRow } from './schema.ts';
import { type LinkStatus, linkStatusOf } from './link-status.ts';
import type { PaymentDeps } from './deps.ts';

export interface Purchase extends LinkStatus {
  teamId: string | null;
  /** What anyone with the link may know. */
  shown: Pick<PayPage, 'code' | 'event' | 'service' | 'location' | 'timeZone' | 'dates' | 'instructions'>;
  /** For the provider's page, the receipt and the bank statement. */
  description: string;
  account: AccountRow | undefined;
  receiptTo: string | null;
}

export async function showPayPage({ db, database, clock }: PaymentDeps, bookingId: string): Promise<PayPage> {
  const { booking, state, bill, payable, shown, account, receiptTo } = await purchaseOf(
    database,
    bookingId,
    clock.now(),
  );
  const attempt = await db
    .selectFrom('paymentAttempts')
    .select('state')
    .where('bookingId', 'in', [bookingId, booking.id])
    .where('providerId', 'is not', null)
    .orderBy('createdAt', 'desc')
    .orderBy('id', 'desc')
    .executeTakeFirst();
  const receiptEmail = account?.receipts ? (receiptTo ? 'optional' : 'required') : null;
  return {
    ...shown,
    state,
    bill,
    payable,
    heldUntil: booking.heldUntil,
    online: account ? { provider: account.provider, test: account.test, receiptEmail } : null,
    lastAttempt: attempt?.state ?? null,
  };
}

export async function purchaseOf(database: Database, bookingId: string, now: Date): Promise<Purchase> {
  const { db } = database;
  const linkStatus = await linkStatusOf(database, bookingId, now);
  const { booking, bill } = linkStatus;
  const { teamId, title, sensitive, service, location, timeZone, times } = await db
    .selectFrom('slots')
    .innerJoin('events', 'events.id', 'slots.eventId')
    .innerJoin('services', 'services.id', 'slots.serviceId')
    .innerJoin('locations', 'locations.id', 'slots.locationId')
    .select(['teamId', 'title', 'sensitive', 'services.name as service', 'locations.name as location', 'timeZone'])
    // A lapsed hold keeps the times it had, and its slot may have been shifted since.
    .select('slots.times')
    .where('slots.id', '=', booking.slotId)
    .executeTakeFirstOrThrow();
  const { account: offered, instructions } = await waysToPay(db, teamId);
  const due = { amountMinor: bill.dueMinor, currency: bill.currency };
  const account = offered?.provider === 'stripe' && !fitsStripe(due) ? undefined : offered;
  const code = bookingCode(booking.id);
  return {
    ...linkStatus,
    teamId,
    shown: {
      code,
      event: { id: booking.eventId, title },
      service: sensitive ? null : service,
      location: sensitive ? null : location,
      timeZone,
      dates: readTimes(times),
      instructions,
    },
    description: sensitive ? `${title} (${code})` : `${service}, ${title} (${code})`,
    account,
    receiptTo: account?.receipts ? await contactOf(db, booking, account.receipts.emailOnly) : null,
  };
}

async function contactOf(db: Db, booking: LinkStatus['booking'], emailOnly: boolean): Promise<string | null> {
  const [mailbox = null] = await mailboxesOf(db, [{ personId: booking.ownerId, typed: booking.email }]);
  if (mailbox || emailOnly) return mailbox;
  const person = await db.selectFrom('people').select('phone').where('id', '=', booking.ownerId).executeTakeFirst();
  return booking.phone ?? person?.phone ?? null;
}
