import { sql } from 'kysely';
import { claimRows } from '../platform/due-work.ts';
import type { PaymentDeps } from './deps.ts';
import { handRecordOf } from './dashboard-refunds.ts';
import { askProvider, unlessProviderFailed } from './health.ts';
import type { ListedRefund } from './providers/gateway.ts';
import { COMPARE_EVERY_MS, COMPARE_OVERLAP_MS, REFUND_MAY_FAIL_FOR_MS, REFUNDABLE_FOR_MS } from './rules/follow-up.ts';
import type { AccountRow } from './schema.ts';
import { readRefundsOf } from './settle-refund.ts';
import { takePayment } from './unknown-payment.ts';

/**
 * The job that compares each account's books with ours. A callback is sent until it is acknowledged and never again, so only this
 * finds what a restore has lost, or a dashboard's refund where callbacks do not get through.
 */
export function comparison(deps: PaymentDeps): () => Promise<boolean> {
  let startedAt: Date | null = deps.clock.now();
  return async () => {
    // A start may follow a restore, whether it was made with our command or with the database's own tools.
    if (startedAt) {
      const accounts = deps.db.updateTable('paymentAccounts').where('comparedUntil', '<', startedAt);
      await accounts.set({ compareAt: deps.clock.now() }).execute();
      startedAt = null;
    }
    return compareDueAccount(deps);
  };
}

async function compareDueAccount(deps: PaymentDeps): Promise<boolean> {
  const now = deps.clock.now();
  const [account] = await claimRows<AccountRow>(deps.database, now, {
    table: 'paymentAccounts',
    dueAt: 'compareAt',
    where: sql`(id IN (SELECT account_id FROM payment_settings) OR EXISTS (
      SELECT FROM payment_attempts a
      WHERE a.account_id = payment_accounts.id AND a.created_at > ${new Date(now.getTime() - REFUNDABLE_FOR_MS)}))`,
    limit: 1,
    until: () => new Date(now.getTime() + COMPARE_EVERY_MS),
  });
  if (account) await compare(deps, account, now).catch(unlessProviderFailed);
  return account !== undefined;
}

async function compare(deps: PaymentDeps, account: AccountRow, now: Date): Promise<void> {
  const since = new Date(account.comparedUntil.getTime() - COMPARE_OVERLAP_MS);
  let comparedUntil = now;
  await askProvider(deps, account, 'compare', async (gateway) => {
    for await (const payment of gateway.listPayments(since)) {
      if (deps.jobs.stopping.aborted) return void (comparedUntil = account.comparedUntil);
      await takePayment(deps, account, payment);
    }
    const earliest = Math.min(since.getTime(), now.getTime() - REFUND_MAY_FAIL_FOR_MS);
    for await (const refund of gateway.listRefunds(new Date(earliest))) {
      if (refund.createdAt < since && refund.state !== 'failed') continue;
      if (refund.state === 'pending' && refund.createdAt < comparedUntil) comparedUntil = refund.createdAt;
      if (refund.state !== 'pending') await takeRefund(deps, account, refund);
    }
  });
  await deps.db.updateTable('paymentAccounts').set({ comparedUntil }).where('id', '=', account.id).execute();
}

async function takeRefund(deps: PaymentDeps, account: AccountRow, refund: ListedRefund): Promise<void> {
  const { db } = deps;
  const { reference, paidAs, state } = refund;
  const attempt = await db.selectFrom('paymentAttempts').selectAll().where('reference', '=', paidAs).executeTakeFirst();
  if (attempt) {
    // One that failed after it was entered has a second line, which takes it back.
    const lines = await db.selectFrom('ledger').select('id').where('reference', '=', reference).execute();
    const matched = lines.length === 0 && (await handRecordOf(db, reference).executeTakeFirst());
    if ((matched ? 1 : lines.length) === (state === 'done' ? 0 : 1)) await readRefundsOf(deps, attempt);
  } else if (await db.selectFrom('unmatchedPayments').select('id').where('reference', '=', paidAs).executeTakeFirst()) {
    const payment = await deps.connect(account).findPayment(paidAs);
    if (payment) await takePayment(deps, account, payment);
  }
}
