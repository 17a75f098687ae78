import { whyFull, whyNotAdmitted } from './admission.ts';
import { isLapsedHold, owedBack, restsOnTestMoney, unpaid } from './bill.ts';
import type { WorkingState } from './working-state.ts';
import {
  type Discount,
  type Extend,
  type Pay,
  type Refund,
  Refused,
  type Verdict,
  wrongField,
  wrongState,
} from './commands.ts';
import type { Booking, LedgerLine } from './model.ts';
import { confirm, confirmIfPaid, entryFor, fulfilWishFor, offerOf } from './places.ts';
import { holdDeadline, whySlotShut } from './timing.ts';

export function pay(state: WorkingState, command: Pay): Verdict {
  const { amountMinor, currency, method, reference = null, returned, test = false } = command;
  const repeat = recordedAs(state, 'payment', command);
  if (repeat) return repeat;
  const named = state.bookings.get(command.bookingId);
  // Staff can correct a slip of the hand. A provider has the money already, so it is recorded whatever it is.
  if (reference === null) {
    if (named.currency === null) return wrongState('free');
    if (named.status === 'offered') return wrongState('offered');
    if (currency !== named.currency) return wrongField('currency', `Must be ${named.currency}`, 'invalid_value');
  }

  const newHold = state
    .liveBookingsOf(named.personId)
    .find(({ slotId, status }) => slotId === named.slotId && status === 'held');
  const target = named.status === 'expired' && newHold && !returned ? newHold : named;
  const line = { kind: 'payment', amountMinor, currency, method, reference, paymentId: null, test } as const;
  const { booking, ledgerId } = enter(state, target, line);
  if (!returned && isLapsedHold(booking) && unpaid(booking) <= 0 && !whyNotRevived(state, booking)) {
    fulfilWishFor(state, confirm(state, booking));
  } else {
    confirmIfPaid(state, booking);
  }
  return { ledgerId, bookingId: booking.id };
}

export function refund(state: WorkingState, command: Refund): Verdict {
  const { bookingId, paymentId, amountMinor, method, reference = null, hadPlace = true } = command;
  const repeat = recordedAs(state, 'refund', command);
  if (repeat) return repeat;
  const payment = state.ledger.find(paymentId);
  if (payment?.kind !== 'payment' || payment.bookingId !== bookingId) return new Refused('not_found');
  const refunds = state.ledger.all().filter((line) => line.paymentId === paymentId);
  const leftMinor = refunds.reduce((left, line) => left - line.amountMinor, payment.amountMinor);
  if (amountMinor > leftMinor) return new Refused('wrong_state', { reason: 'over_refund', leftMinor });

  const { currency, test } = payment;
  let booking = state.bookings.get(bookingId);
  // Money given back to someone who keeps their place is a discount, or it would show as due again.
  if (hadPlace && booking.status === 'confirmed' && currency === booking.currency) {
    booking = { ...booking, discountMinor: booking.discountMinor + Math.max(0, amountMinor - owedBack(booking)) };
  }
  const line = { kind: 'refund', amountMinor, currency, method, reference, paymentId, test } as const;
  const { ledgerId } = enter(state, booking, line);
  return { ledgerId, bookingId };
}

/** A lapsed hold can be extended too, while the rules allow it a place. */
export function extend(state: WorkingState, { bookingId, heldUntil }: Extend): Verdict {
  const booking = state.bookings.get(bookingId);
  const { status } = booking;
  if (status !== 'held' && !isLapsedHold(booking)) return wrongState(status);
  if (heldUntil <= state.now) return wrongField('heldUntil', 'Must be in the future', 'too_small');
  const refusal = status === 'held' ? undefined : whyNotRevived(state, booking);
  if (refusal) return refusal;

  const slot = state.slots.get(booking.slotId);
  const held: Booking = {
    ...booking,
    status: 'held',
    times: slot.times,
    heldUntil: holdDeadline(heldUntil, slot, state.now),
  };
  const extended = confirmIfPaid(state, state.putBooking(held, 'booking.extended', { was: status }));
  if (status !== 'held') fulfilWishFor(state, extended);
  return { bookingId };
}

/** Sets the whole discount, replacing an earlier one. */
export function discount(state: WorkingState, { bookingId, amountMinor, reason }: Discount): Verdict {
  const booking = state.bookings.get(bookingId);
  if (booking.status !== 'held' && booking.status !== 'confirmed') return wrongState(booking.status);
  if (booking.currency === null) return wrongState('free');
  if (amountMinor > booking.priceMinor) return wrongField('amountMinor', 'Must not be more than the price', 'too_big');
  const discounted = { ...booking, discountMinor: amountMinor, discountReason: reason };
  confirmIfPaid(state, state.putBooking(discounted, 'booking.discounted', { amountMinor }));
  return { bookingId };
}

/** Once per turn, so that a hold which lapses and is paid in the same turn never looks like a debt. */
export function noteDebts(state: WorkingState): void {
  for (const [id, before] of state.bookings.before) {
    const booking = state.bookings.get(id);
    const debt = { amountMinor: owedBack(booking), strayMinor: booking.strayMinor };
    if (debt.amountMinor !== (before ? owedBack(before) : 0) || debt.strayMinor !== (before?.strayMinor ?? 0)) {
      state.note('payment.owed_back', booking, debt);
    }
  }
}

function whyNotRevived(state: WorkingState, { personId, slotId }: Booking): Refused | undefined {
  const slot = state.slots.get(slotId);
  const offer = offerOf(state, entryFor(state, personId, slot.serviceId));
  return (
    whySlotShut(state.event, slot, state.now) ??
    whyNotAdmitted(state, personId, slot, offer ? [offer] : []) ??
    (offer?.slotId === slotId ? undefined : whyFull(slot))
  );
}

function recordedAs(
  state: WorkingState,
  kind: LedgerLine['kind'],
  { method, reference }: Pay | Refund,
): Verdict | undefined {
  const line = state.ledger
    .all()
    .find((line) => line.kind === kind && line.method === method && line.reference === reference);
  return line && { ledgerId: line.id, bookingId: line.bookingId };
}

function enter(
  state: WorkingState,
  booking: Booking,
  line: Omit<LedgerLine, 'id' | 'bookingId' | 'actorId' | 'at'>,
): { booking: Booking; ledgerId: string } {
  const { kind, amountMinor, currency, test } = line;
  const ledgerId = state.newId();
  state.ledger.put({ ...line, id: ledgerId, bookingId: booking.id, actorId: state.actorId, at: state.now });
  state.note(kind === 'payment' ? 'payment.recorded' : 'payment.refunded', booking, {
    ledgerId,
    amountMinor,
    currency,
    test,
  });
  const balance = currency === booking.currency ? 'paidMinor' : 'strayMinor';
  const change = kind === 'payment' ? amountMinor : -amountMinor;
  const paidInTest = restsOnTestMoney(state.ledger.all().filter(({ bookingId }) => bookingId === booking.id));
  return { booking: state.bookings.put({ ...booking, [balance]: booking[balance] + change, paidInTest }), ledgerId };
}
