import type { BookingStatus } from '../bookings.ts';

/** It takes up a place. */
export function isLive({ status }: { status: BookingStatus }): boolean {
  return status === 'confirmed' || status === 'held' || status === 'offered';
}

/** A deadline holds by the clock: past it a hold or an offer is expired, whether or not that has been written down. */
export function statusAt(
  { status, heldUntil }: { status: BookingStatus; heldUntil: Date | string | number | null },
  now: Date | number,
): BookingStatus {
  const overdue = (status === 'held' || status === 'offered') && heldUntil !== null && +new Date(heldUntil) <= +now;
  return overdue ? 'expired' : status;
}
