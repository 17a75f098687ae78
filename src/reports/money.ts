import { sql } from 'kysely';
import type { LedgerEntry } from '../contract/bookings.ts';
import { minorDigits } from '../contract/money.ts';
import type { Report } from '../contract/reports.ts';
import type { Db } from '../platform/database/database.ts';
import type { Selection } from './selection.ts';

export type LedgerLine = LedgerEntry & { reference: string | null; service: string; timeZone: string };

/** Summed from the ledger itself, never from prices or statuses: only money that was recorded counts. */
export function moneyTotals(db: Db, selection: Selection): Promise<Report['money']> {
  const total = (kind: LedgerEntry['kind']) =>
    sql<number>`coalesce(sum(amount_minor) FILTER (WHERE kind = ${kind}), 0)`;
  return ledgerOf(db, selection)
    .select(['ledger.currency', 'method', total('payment').as('paidMinor'), total('refund').as('refundedMinor')])
    .groupBy(['ledger.currency', 'method'])
    .orderBy('ledger.currency')
    .orderBy('method')
    .execute();
}

export function ledgerLines(db: Db, selection: Selection): Promise<LedgerLine[]> {
  return ledgerOf(db, selection)
    .innerJoin('locations', 'locations.id', 'slots.locationId')
    .innerJoin('services', 'services.id', 'slots.serviceId')
    .selectAll('ledger')
    .select(['services.name as service', 'timeZone'])
    .orderBy('at')
    .orderBy('ledger.id')
    .execute();
}

/** 480000 kopecks are 4800 roubles, but 4800 yen are 4800. */
export function inMajorUnits(amountMinor: number, currency: string): number {
  if (!DIGITS.has(currency)) DIGITS.set(currency, minorDigits(currency));
  return amountMinor / 10 ** DIGITS.get(currency)!;
}

/** Finding out takes longer than writing a whole row. */
const DIGITS = new Map<string, number>();

function ledgerOf(db: Db, { eventId, slots }: Selection) {
  return db
    .selectFrom('ledger')
    .innerJoin('bookings', 'bookings.id', 'ledger.bookingId')
    .innerJoin('slots', 'slots.id', 'bookings.slotId')
    .where('ledger.eventId', '=', eventId)
    .where(slots);
}
