import { newId } from '../platform/ids.ts';
import { record } from '../platform/journal.ts';
import { Refusal } from '../platform/refusal.ts';
import type { PaymentDeps } from './deps.ts';
import { askProvider } from './health.ts';
import { purchaseOf } from './pay-page.ts';
import type { Marks, ProviderPayment } from './providers/gateway.ts';
import { nextCheck } from './rules/follow-up.ts';
import type { AccountRow } from './schema.ts';
import { settleAttempt } from './settle-attempt.ts';

/**
 * Takes a payment that was fetched with this account's key, whether or not we remember starting it: a restored backup
 * knows nothing of what came after it. A sale that Slotkeeper did not make is left alone.
 */
export async function takePayment(deps: PaymentDeps, account: AccountRow, payment: ProviderPayment): Promise<void> {
  const { db, settings } = deps;
  const { marks } = payment;
  if (!marks || payment.state === 'failed') return;
  const attempts = db.selectFrom('paymentAttempts').selectAll().where('id', '=', marks.attemptId);
  let attempt = await attempts.executeTakeFirst();
  if (!attempt) {
    const home = await homeOf(deps, marks);
    // Whoever has a shop's key can write any marks, so one team's money never pays for another's place.
    const event = home?.teamId === account.teamId ? home : undefined;
    if (!event?.hasBooking) {
      const anothers = home ? !event && (await sharesShop(deps, account, home.teamId)) : isElsewhere(marks, settings);
      return anothers ? undefined : keepUnmatched(deps, account, payment, event?.id ?? null);
    }
    await adopt(deps, account, payment, marks);
    attempt = await attempts.executeTakeFirstOrThrow();
  }
  if (payment.state === 'paid') await settleAttempt(deps, attempt, payment.providerId);
}

/** Two installations may sell through one shop. */
function isElsewhere({ site }: Marks, { BASE_URL }: PaymentDeps['settings']): boolean {
  return site !== undefined && site !== BASE_URL;
}

async function homeOf({ db }: PaymentDeps, { bookingId, eventId }: Marks) {
  const booking = await db.selectFrom('bookings').select('eventId').where('id', '=', bookingId).executeTakeFirst();
  const event = await db
    .selectFrom('events')
    .select(['id', 'teamId'])
    .where('id', '=', booking?.eventId ?? eventId ?? null)
    .executeTakeFirst();
  return event && { ...event, hasBooking: booking !== undefined };
}

/** Then that team's own account finds the payment. */
async function sharesShop({ db }: PaymentDeps, account: AccountRow, teamId: string | null): Promise<boolean> {
  const { provider, shopId, test } = account;
  const theirs = db
    .selectFrom('paymentAccounts')
    .select('id')
    .where((eb) => eb.and({ provider, shopId, test }))
    .where('teamId', 'is not distinct from', teamId);
  return (await theirs.executeTakeFirst()) !== undefined;
}

/** Stores the attempt again, and from there it is followed up like any other. */
async function adopt(deps: PaymentDeps, account: AccountRow, payment: ProviderPayment, marks: Marks): Promise<void> {
  const { db, database, clock } = deps;
  const { attemptId: id, bookingId } = marks;
  const now = clock.now();
  const purchase = await purchaseOf(database, bookingId, now).catch((error: unknown) => {
    // Its owner has been erased, or it has been moved to something free.
    if (!(error instanceof Refusal)) throw error;
  });
  const { amountMinor } = payment.money;
  const same = purchase?.bill.dueMinor === amountMinor;
  const sale = {
    ...payment.money,
    description: purchase?.description,
    lines: purchase
      ? JSON.stringify(same ? purchase.lines : [{ bookingId, description: purchase.description, amountMinor }])
      : null,
    receiptTo: purchase?.receiptTo,
    receipts: account.receipts && JSON.stringify(account.receipts),
  };
  const { providerId } = payment;
  await db
    .insertInto('paymentAttempts')
    .values({ id, bookingId, accountId: account.id, providerId, ...sale, createdAt: now, dueAt: nextCheck(now, now) })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** With no booking to put it on, the money goes to the desk, and its task follows what is left after refunds. */
async function keepUnmatched(
  deps: PaymentDeps,
  account: AccountRow,
  payment: ProviderPayment,
  eventId: string | null,
): Promise<void> {
  if (payment.state !== 'paid') return;
  const { reference, money } = payment;
  const refunds = await askProvider(deps, account, 'refunds', (gateway) => gateway.readRefunds(reference));
  const amountMinor = refunds
    .filter(({ state }) => state === 'done')
    .reduce((left, refund) => left - refund.money.amountMinor, money.amountMinor);
  await deps.database.transaction(async (tx) => {
    const changed = await tx
      .insertInto('unmatchedPayments')
      .values({ id: newId(), accountId: account.id, eventId, reference, amountMinor, currency: money.currency })
      .onConflict((conflict) =>
        conflict
          .column('reference')
          .doUpdateSet({ amountMinor })
          .where('unmatchedPayments.amountMinor', '<>', amountMinor),
      )
      .returning('id')
      .executeTakeFirst();
    if (!changed) return;
    const about = { teamId: account.teamId, eventId, subjectId: changed.id };
    const data = { amountMinor, currency: money.currency };
    await record(tx, { actorId: null, now: deps.clock.now() }, { kind: 'checkout.unmatched', ...about, data });
  });
}
