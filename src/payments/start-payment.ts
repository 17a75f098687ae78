import { isDeepStrictEqual } from 'node:util';
import type { Attempt, NewAttempt } from '../contract/payments.ts';
import { ADMIN_TOKEN_ID } from '../platform/http/access.ts';
import { newId } from '../platform/ids.ts';
import { type Act, record } from '../platform/journal.ts';
import { invalid, Refusal } from '../platform/refusal.ts';
import { askProvider, unlessProviderFailed } from './health.ts';
import { type Purchase, purchaseOf } from './pay-page.ts';
import { nextCheck } from './rules/follow-up.ts';
import type { AttemptRow } from './schema.ts';
import { checkAttemptsOf } from './settle-attempt.ts';
import type { PaymentDeps } from './deps.ts';

const HOUR_MS = 3_600_000;
/** YooKassa's page lives an hour, and Stripe's is given the same. Past half of it, a payer gets a new one. */
const PAGE_LIFE_MS = HOUR_MS;
/** The link needs no sign-in, and each attempt is a call to the provider in the organiser's name. */
const ATTEMPTS_PER_HOUR = 20;

export async function startPayment(
  deps: PaymentDeps,
  act: Act,
  bookingId: string,
  asked: NewAttempt,
): Promise<Attempt> {
  const { db, settings } = deps;
  // Someone who has paid, and whose callback is late, must not be sent to pay again.
  await checkAttemptsOf(deps, bookingId);
  const purchase = await purchaseOf(deps.database, bookingId, act.now);
  const { booking, bill, account, description, lines } = purchase;
  if (!purchase.payable) throw new Refusal('wrong_state', { reason: 'not_payable', state: purchase.state });
  if (!account) throw new Refusal('wrong_state', { reason: 'no_provider' });
  const receiptTo = account.receipts && (asked.email ?? purchase.receiptTo);
  if (account.receipts && !receiptTo) throw invalid('email', 'Is needed for the receipt', 'required');

  const money = { amountMinor: bill.dueMinor, currency: bill.currency };
  const sale = { description, lines, receiptTo, receipts: account.receipts };
  const attempt = await storeAttempt(deps, act, purchase, { accountId: account.id, ...money, ...sale });
  if (attempt.url) return { id: attempt.id, url: attempt.url };

  const checkout = {
    id: attempt.id,
    marks: { attemptId: attempt.id, bookingId: booking.id, eventId: booking.eventId, site: settings.BASE_URL },
    money,
    ...sale,
    language: asked.language ?? settings.DEFAULT_LANGUAGE,
    returnUrl: `${settings.BASE_URL}/pay/${bookingId}?returned=1`,
    expiresAt: new Date(attempt.createdAt.getTime() + PAGE_LIFE_MS),
  };
  const started = await askProvider(deps, account, 'start', (gateway) => gateway.startPayment(checkout)).catch(
    unlessProviderFailed,
  );
  const stored = db.updateTable('paymentAttempts').where('id', '=', attempt.id);
  if (!started) {
    // Whatever the provider made of it, nobody has its address, so nobody can pay it.
    await stored.set({ state: 'failed', receiptTo: null }).where('providerId', 'is', null).execute();
    throw new Refusal('upstream_failed', { reason: 'payment_provider', detail: 'The payment provider failed.' });
  }
  await stored.set({ ...started, dueAt: nextCheck(attempt.createdAt, act.now) }).execute();
  return { id: attempt.id, url: started.url };
}

type Terms = Pick<
  AttemptRow,
  'accountId' | 'amountMinor' | 'currency' | 'description' | 'lines' | 'receiptTo' | 'receipts'
>;

/** A second tab gets the first one's page, which the provider lets be paid only once. */
function storeAttempt(deps: PaymentDeps, act: Act, { booking, teamId }: Purchase, terms: Terms): Promise<AttemptRow> {
  const now = act.now.getTime();
  return deps.database.transaction(async (tx) => {
    const recent = await tx
      .selectFrom('paymentAttempts')
      .selectAll()
      .where('bookingId', '=', booking.id)
      .where('createdAt', '>', new Date(now - HOUR_MS))
      .orderBy('createdAt')
      .execute();
    const open = recent.findLast(
      (attempt) =>
        attempt.state === 'open' &&
        attempt.url &&
        now - attempt.createdAt.getTime() < PAGE_LIFE_MS / 2 &&
        Object.entries(terms).every(([term, value]) => isDeepStrictEqual(attempt[term as keyof Terms], value)),
    );
    if (open) return open;
    if (recent.length >= ATTEMPTS_PER_HOUR && act.actorId !== ADMIN_TOKEN_ID) {
      const retryAfter = Math.ceil((recent[0]!.createdAt.getTime() + HOUR_MS - now) / 1000);
      const detail = `An order may start ${ATTEMPTS_PER_HOUR} payments an hour.`;
      throw new Refusal('rate_limited', { detail, limit: ATTEMPTS_PER_HOUR, retryAfter });
    }
    const attempt = await tx
      .insertInto('paymentAttempts')
      .values({
        id: newId(),
        bookingId: booking.id,
        ...terms,
        lines: JSON.stringify(terms.lines),
        receipts: terms.receipts && JSON.stringify(terms.receipts),
        createdAt: act.now,
      })
      .returningAll()
      .executeTakeFirstOrThrow();
    const { eventId, ownerId: personId } = booking;
    const data = { attemptId: attempt.id, amountMinor: terms.amountMinor, currency: terms.currency };
    await record(tx, act, { kind: 'checkout.started', teamId, eventId, personId, subjectId: booking.id, data });
    return attempt;
  });
}
