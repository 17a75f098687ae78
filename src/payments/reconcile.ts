import { sql } from 'kysely';
import { ProviderFailure } from './providers/gateway.ts';
import { FOLLOW_ATTEMPTS_FOR_MS, nextCheck } from './rules/follow-up.ts';
import type { AttemptRow, RefundRow } from './schema.ts';
import { settleAttempt } from './settle-attempt.ts';
import { settleRefund } from './settle-refund.ts';
import type { PaymentDeps } from './deps.ts';

/** How many calls to providers are under way at once. */
const BATCH = 8;

/** Follows up payments whose callback has not come. Returns whether there may be more. */
export async function reconcileAttempts(deps: PaymentDeps): Promise<boolean> {
  const attempts = await claim<AttemptRow>(deps, 'paymentAttempts', FOLLOW_ATTEMPTS_FOR_MS);
  return finish(deps, attempts, (attempt) => settleAttempt(deps, attempt));
}

/** A refund is never given up on: its amount stays set aside until the provider has said yes or no. */
export async function reconcileRefunds(deps: PaymentDeps): Promise<boolean> {
  const refunds = await claim<RefundRow>(deps, 'paymentRefunds', Infinity);
  return finish(deps, refunds, (refund) => settleRefund(deps, refund));
}

/** Moving a row's due time on is the claim. If this instance dies, the row simply comes due again. */
async function claim<Row extends AttemptRow | RefundRow>(
  { db, database, clock }: PaymentDeps,
  table: 'paymentAttempts' | 'paymentRefunds',
  followForMs: number,
): Promise<Row[]> {
  const now = clock.now();
  if (!(await db.selectFrom(table).select('id').where('dueAt', '<=', now).limit(1).executeTakeFirst())) return [];
  return database.transaction(async (tx) => {
    const { rows } = await sql<Row>`
      SELECT * FROM ${sql.table(table)} WHERE due_at <= ${now} ORDER BY due_at LIMIT ${BATCH} FOR UPDATE SKIP LOCKED
    `.execute(tx);
    for (const { id, createdAt } of rows) {
      const dueAt = now.getTime() - createdAt.getTime() < followForMs ? nextCheck(createdAt, now) : null;
      await tx.updateTable(table).set({ dueAt }).where('id', '=', id).execute();
    }
    return rows;
  });
}

async function finish<Row extends { id: string }>(
  { log }: PaymentDeps,
  rows: Row[],
  settle: (row: Row) => Promise<void>,
): Promise<boolean> {
  const results = await Promise.allSettled(rows.map(settle));
  for (const [index, result] of results.entries()) {
    if (result.status === 'fulfilled') continue;
    if (!(result.reason instanceof ProviderFailure)) throw result.reason;
    log.warn({ id: rows[index]!.id, failure: result.reason.code }, 'a payment provider will be asked again');
  }
  return rows.length === BATCH;
}
