import { sql } from 'kysely';
import type { LedgerEntry } from '../contract/bookings.ts';
import type { Report } from '../contract/reports.ts';
import { ChosenRows } from '../platform/database/chosen-rows.ts';
import type { Db } from '../platform/database/database.ts';
import type { Selection } from './selection.ts';

export type LedgerLine = LedgerEntry & { reference: string | null; service: string; timeZone: string };

/** Summed from the ledger itself, never from prices or statuses: only real money that was recorded counts. */
export function moneyTotals(db: Db, selection: Selection): Promise<Report['money']> {
  const total = (kind: LedgerEntry['kind']) =>
    sql<number>`coalesce(sum(amount_minor) FILTER (WHERE kind = ${kind}), 0)`;
  return ledgerOf(db, selection)
    .select([
      'ledger.currency',
      'method',
      sql<number>`${total('payment')} - ${total('void')}`.as('paidMinor'),
      total('refund').as('refundedMinor'),
    ])
    .where('test', '=', false)
    .groupBy(['ledger.currency', 'method'])
    .orderBy('ledger.currency')
    .orderBy('method')
    .execute();
}

export async function countTestPayments(db: Db, selection: Selection): Promise<number> {
  const { count } = await ledgerOf(db, selection)
    .select(sql<number>`count(*)`.as('count'))
    .where((eb) => eb.and({ kind: 'payment', test: true }))
    .executeTakeFirstOrThrow();
  return count;
}

/** The part of what each booking has been paid that is test money. */
export async function testBalances(db: Db, bookingIds: string[]): Promise<Map<string, number>> {
  if (bookingIds.length === 0) return new Map();
  const { rows } = await sql<{ id: string; balance: number }>`
    SELECT b.id, sum(a.amount_minor) AS balance
    FROM bookings b JOIN allocations a ON a.booking_id = b.id
      JOIN ledger l ON l.id = a.payment_id AND l.currency = b.currency AND l.test
    WHERE b.id = ANY (${bookingIds}) GROUP BY b.id`.execute(db);
  return new Map(rows.map(({ id, balance }) => [id, balance]));
}

export function chooseLedgerLines(db: Db, selection: Selection): Promise<ChosenRows> {
  return ChosenRows.by(db, ledgerOf(db, selection).select('ledger.id').orderBy('at').orderBy('ledger.id'));
}

export function ledgerLines(db: Db, ids: string[]): Promise<LedgerLine[]> {
  return linesWithSlots(db)
    .innerJoin('locations', 'locations.id', 'slots.locationId')
    .innerJoin('services', 'services.id', 'slots.serviceId')
    .selectAll('ledger')
    .select(['services.name as service', 'timeZone'])
    .where(sql<boolean>`ledger.id = ANY (${ids})`)
    .execute();
}

function ledgerOf(db: Db, { eventId, slots }: Selection) {
  return linesWithSlots(db).where('ledger.eventId', '=', eventId).where(slots);
}

function linesWithSlots(db: Db) {
  return db
    .selectFrom('ledger')
    .innerJoin('bookings', 'bookings.id', 'ledger.bookingId')
    .innerJoin('slots', 'slots.id', 'bookings.slotId');
}
