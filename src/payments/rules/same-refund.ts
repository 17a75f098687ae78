import { sumOf } from '../../contract/rules/bill.ts';

/** The records that stand for a refund of this sum: one of the same amount, or all of them if they add up to it. */
export function sameMoney<Record extends { amountMinor: number }>(records: Record[], amountMinor: number): Record[] {
  const one = records.find((record) => record.amountMinor === amountMinor);
  if (one) return [one];
  return sumOf(records, (record) => record.amountMinor) === amountMinor ? records : [];
}
