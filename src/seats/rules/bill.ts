import type { Bill } from '../../contract/bookings.ts';
import type { Booking, LedgerLine } from './model.ts';

type Account = Pick<Booking, 'status' | 'wasHeld' | 'currency' | 'priceMinor' | 'discountMinor' | 'paidMinor'>;

export function unpaid({ priceMinor, discountMinor, paidMinor }: Account): number {
  return priceMinor - discountMinor - paidMinor;
}

export function isLapsedHold({ status, wasHeld }: Account): boolean {
  return status === 'expired' && wasHeld;
}

/** What was paid beyond the price; or everything that was paid, once there is no place. */
export function owedBack(account: Account): number {
  const hasPlace = account.status === 'confirmed' || account.status === 'held';
  return hasPlace ? Math.max(0, -unpaid(account)) : account.paidMinor;
}

/**
 * Refunding a test payment leaves its place confirmed, and so must leave it marked. Only real money in its stead lifts
 * the mark.
 */
export function restsOnTestMoney(lines: readonly Pick<LedgerLine, 'kind' | 'amountMinor' | 'test'>[]): boolean {
  const balance = (test: boolean): number =>
    lines
      .filter((line) => line.test === test)
      .reduce((sum, { kind, amountMinor }) => sum + (kind === 'payment' ? amountMinor : -amountMinor), 0);
  return lines.some(({ test }) => test) && (balance(true) > 0 || balance(false) === 0);
}

export function billOf(account: Account & Pick<Booking, 'paidInTest'>): Bill | null {
  const { status, currency, priceMinor, discountMinor, paidMinor, paidInTest: test } = account;
  if (currency === null) return null;
  const payable = status === 'confirmed' || status === 'held' || isLapsedHold(account);
  const dueMinor = payable ? Math.max(0, unpaid(account)) : 0;
  return { currency, priceMinor, discountMinor, paidMinor, dueMinor, owedBackMinor: owedBack(account), test };
}
