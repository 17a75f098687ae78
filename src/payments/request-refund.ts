import { HandMethod } from '../contract/bookings.ts';
import { type NewRefund, Provider, type Refund } from '../contract/payments.ts';
import type { Db } from '../platform/database/database.ts';
import { newId } from '../platform/ids.ts';
import type { Act } from '../platform/journal.ts';
import { invalid, Refusal } from '../platform/refusal.ts';
import type { Give } from '../seats/moving-money.ts';
import type { Sender } from '../seats/seats.ts';
import { dashboardRefundsLike } from './dashboard-refunds.ts';
import { unlessProviderFailed } from './health.ts';
import { entriesOf } from './ledger.ts';
import { fitsStripe } from './rules/amounts.ts';
import type { RefundRow } from './schema.ts';
import { attemptPaidAs, paymentOf, readRefundsOf, settleRefund } from './settle-refund.ts';
import type { PaymentDeps } from './deps.ts';

/** Leaves the request that made a refund time to finish before the job takes it up. */
const FIRST_FOLLOW_UP_MS = 60_000;

export interface RefundRequest extends NewRefund {
  bookingId: string;
  repeat: Sender['repeat'];
}

export async function requestRefund(deps: PaymentDeps, act: Act, request: RefundRequest): Promise<Refund> {
  const id = newId();
  await catchUpWithProvider(deps, request).catch(unlessProviderFailed);
  const refund = await deps.seats.money.withOrderOf(request.bookingId, act.actorId, (tx, give) =>
    reserve(tx, act, id, request, give),
  );
  await settleRefund(deps, refund, { neverSent: refund.id === id }).catch(unlessProviderFailed);
  return deps.db.selectFrom('paymentRefunds').selectAll().where('id', '=', refund.id).executeTakeFirstOrThrow();
}

/** Someone may have made this very refund in the dashboard a moment ago, and whoever read the bill should see that. */
async function catchUpWithProvider(deps: PaymentDeps, request: RefundRequest): Promise<void> {
  const { bookingId, paymentId, method, billSeen, refundableMinor } = request;
  if (HandMethod.safeParse(method).success || (!billSeen && refundableMinor === undefined)) return;
  if (!(await entriesOf(deps.db, bookingId)).some(({ id, online }) => id === paymentId && online)) return;
  const { reference } = await paymentOf(deps.db, paymentId);
  await readRefundsOf(deps, await attemptPaidAs(deps.db, reference!));
}

/** Sets the amount aside before any money moves, so that two managers cannot both give it back. */
async function reserve(
  tx: Db,
  act: Act,
  id: string,
  { repeat, separate = false, ...request }: RefundRequest,
  give: Give,
): Promise<RefundRow> {
  const { bookingId, paymentId } = request;
  const { key: requestKey = null, fingerprint: requestHash = null } = repeat ?? {};
  const earlier = await tx
    .selectFrom('paymentRefunds')
    .selectAll()
    .where('requestKey', '=', requestKey)
    .executeTakeFirst();
  if (earlier?.requestHash === requestHash) return earlier;
  if (earlier) throw new Refusal('key_reused');

  const payment = (await entriesOf(tx, bookingId)).find((line) => line.id === paymentId && line.kind === 'payment');
  if (!payment) throw invalid('paymentId', 'Must be a payment of this booking', 'invalid_value');
  const { currency } = payment;
  const { method = payment.method, amountMinor = payment.refundableMinor } = request;
  if (Provider.safeParse(method).success && !(payment.online && method === payment.method)) {
    throw invalid('method', 'Only a payment made through this provider can be refunded through it', 'invalid_value');
  }
  if (method === 'stripe' && !fitsStripe({ amountMinor, currency }))
    throw invalid('amountMinor', `Must be a whole number of ${currency} to go through Stripe`, 'invalid_value');

  const dueAt = new Date(act.now.getTime() + FIRST_FOLLOW_UP_MS);
  const mayRepeat = payment.online && method !== payment.method && !separate;
  const fits = request.amountMinor !== undefined && amountMinor <= payment.refundableMinor;
  const sameAs = mayRepeat && fits ? await dashboardRefundsLike(tx, paymentId, amountMinor) : [];
  if (sameAs.length === 0) await give({ kind: 'setAside', ...request, amountMinor, refundId: id });
  const progress = sameAs.length === 0 ? { dueAt } : ({ state: 'done', sameAs, matchedMinor: amountMinor } as const);
  const terms = { id, paymentId, bookingId, amountMinor, currency, method, separate: !mayRepeat, ...progress };
  const refund = await tx
    .insertInto('paymentRefunds')
    .values({ ...terms, actorId: act.actorId, requestKey, requestHash, createdAt: act.now })
    .onConflict((conflict) => conflict.doNothing())
    .returningAll()
    .executeTakeFirst();
  // The same key came with another payment at the same moment.
  if (!refund) throw new Refusal('key_reused');
  return refund;
}
