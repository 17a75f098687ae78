import type { Bill } from '../../contract/bookings.ts';
import type { Booking } from './model.ts';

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

export function billOf(account: Account): Bill | null {
  const { status, currency, priceMinor, discountMinor, paidMinor } = account;
  if (currency === null) return null;
  const payable = status === 'confirmed' || status === 'held' || isLapsedHold(account);
  const dueMinor = payable ? Math.max(0, unpaid(account)) : 0;
  return { currency, priceMinor, discountMinor, paidMinor, dueMinor, owedBackMinor: owedBack(account) };
}
