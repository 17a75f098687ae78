import { type SelectQueryBuilder, sql } from 'kysely';
import { Provider } from '../contract/payments.ts';
import { sumOf } from '../contract/rules/bill.ts';
import type { Db } from '../platform/database/database.ts';
import type { Tables } from '../platform/database/tables.ts';
import { Refusal } from '../platform/refusal.ts';
import type { NewRefundLine } from '../seats/moving-money.ts';
import { partsRecorded, sameMoney } from './rules/same-refund.ts';

// A refund made in the provider's dashboard reaches us from the provider, and often from staff as well. Whichever
// comes second is matched with the first. Both look while they hold the event's lock.

/** The ledger's references of what staff recorded for this refund of the provider's. */
export function handRecordOf(
  db: Db,
  reference: string,
): SelectQueryBuilder<Tables, 'paymentRefunds', { reference: string | null }> {
  return db
    .selectFrom('paymentRefunds')
    .select('reference')
    .where(sql<boolean>`same_as @> ARRAY[${reference}]`);
}

/**
 * The provider's refunds, already in the ledger, that staff mean by this sum. A smaller one may be a part of it or other
 * money, and only staff know which.
 */
export async function dashboardRefundsLike(tx: Db, paymentId: string, amountMinor: number): Promise<string[]> {
  const { rows } = await sql<{ reference: string; amountMinor: number }>`
    SELECT reference, amount_minor FROM ledger l
    WHERE payment_id = ${paymentId} AND kind = 'refund' AND method = ANY (${Provider.options}) AND actor_id IS NULL
      AND NOT EXISTS (SELECT FROM payment_refunds WHERE payment_id = l.payment_id AND l.reference = ANY (same_as))
      AND NOT EXISTS (SELECT FROM ledger WHERE (reference, method, kind) = (l.reference, l.method, 'payment'))
    ORDER BY at, id`.execute(tx);
  const same = sameMoney(rows, amountMinor);
  if (same.length === 0 && rows.some((row) => row.amountMinor < amountMinor)) {
    const detail = "A smaller refund from the provider's dashboard is recorded. Send only the rest, with `separate`.";
    throw new Refusal('refund_overlaps', { detail });
  }
  return same.map(({ reference }) => reference);
}

/** Marks what staff have recorded of the provider's refund, and returns the amount that is still to enter. */
export async function matchHandRecords(tx: Db, line: NewRefundLine, leftMinor: number): Promise<number> {
  const { paymentId, reference, amountMinor } = line;
  const records = await tx
    .selectFrom('paymentRefunds')
    .select(['id', 'method', 'amountMinor', 'matchedMinor', 'sameAs'])
    .where((eb) => eb.and({ paymentId, separate: false }))
    .where('state', '<>', 'failed')
    .orderBy('id')
    .execute();
  if (records.some(({ sameAs }) => sameAs.includes(reference))) return 0;
  const unmatched = records
    .map((record) => ({ ...record, amountMinor: record.amountMinor - record.matchedMinor }))
    .filter((record) => record.amountMinor > 0);
  const parts = partsRecorded(unmatched, amountMinor, leftMinor);
  for (const part of parts) {
    await tx
      .updateTable('paymentRefunds')
      .set({ sameAs: sql`same_as || ${reference}::text`, matchedMinor: sql`matched_minor + ${part.amountMinor}` })
      .where('id', '=', part.id)
      .execute();
  }
  return amountMinor - sumOf(parts, (part) => part.amountMinor);
}
