import { owedBack, sumOf, unpaid, upTo } from '../../../contract/rules/bill.ts';
import { type Booking, groupsOf } from '../model.ts';
import type { WorkingState } from '../working-state.ts';
import { type Fund, moveFund, usableFundsOf } from './funds.ts';

// Money owed back pays the owner's next place in that service by itself.

/** Returns the places with their new balances. */
export function drawCredit(state: WorkingState, places: readonly Booking[]): Booking[] {
  return places.map((place) => {
    for (const fund of upTo(creditFor(state, place), unpaid(place))) moveFund(state, fund, place.id);
    return state.bookings.get(place.id);
  });
}

/** What these places, not yet granted, would leave to pay. */
export function dueAfterCredit(state: WorkingState, places: readonly Booking[]): number {
  return sumOf(
    groupsOf(places, (place) => serviceOf(state, place)),
    (same) => Math.max(0, sumOf(same, unpaid) - sumOf(creditFor(state, same[0]!), (fund) => fund.amountMinor)),
  );
}

/** What is owed back on a booking and may leave its order, which test money never does. The latest paid goes first. */
export function looseFundsOf(state: WorkingState, booking: Booking): Fund[] {
  const amountMinor = owedBack(booking);
  if (amountMinor === 0) return [];
  return upTo(
    usableFundsOf(state, booking)
      .filter(({ payment }) => !payment.test)
      .reverse(),
    amountMinor,
  );
}

/** A refund that a bank sent back is still its owner's to receive. */
function creditFor(state: WorkingState, place: Booking): Fund[] {
  if (place.currency === null || place.paidInTest) return [];
  return state.bookings
    .by('ownerId', place.ownerId)
    .filter((other) => other.orderId !== place.orderId && other.currency === place.currency)
    .filter((other) => serviceOf(state, other) === serviceOf(state, place))
    .flatMap((other) => looseFundsOf(state, other))
    .filter(({ payment }) => !payment.returned);
}

function serviceOf(state: WorkingState, { slotId }: Booking): string {
  return state.slots.get(slotId).serviceId;
}
