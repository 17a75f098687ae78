import { sumOf, upTo } from '../../contract/rules/bill.ts';

/** The records that stand for a refund of this sum: one of the same amount, or all of them if they add up to it. */
export function sameMoney<Record extends { amountMinor: number }>(records: Record[], amountMinor: number): Record[] {
  const one = records.find((record) => record.amountMinor === amountMinor);
  if (one) return [one];
  return sumOf(records, (record) => record.amountMinor) === amountMinor ? records : [];
}

interface HandRecord {
  id: string;
  method: string;
  /** What no refund of the provider's has been matched with. */
  amountMinor: number;
}

/**
 * How much of each record a refund from the dashboard is. Staff may have made what they recorded in several parts,
 * though cash is taken for the dashboard's money only when the sums agree. `leftMinor` is what remains of the payment.
 */
export function partsRecorded(records: HandRecord[], amountMinor: number, leftMinor: number): HandRecord[] {
  const exact = sameMoney(records, amountMinor);
  if (exact.length > 0) return exact;
  // More than is left of the payment can only be, in part, what was recorded by hand.
  if (amountMinor > leftMinor) return upTo(records, amountMinor);
  const cashless = records.filter(({ method }) => method !== 'cash');
  return sumOf(cashless, (record) => record.amountMinor) >= amountMinor ? upTo(cashless, amountMinor) : [];
}
