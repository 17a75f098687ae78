import { whyFull, whyNotAdmitted } from './admission.ts';
import { isLapsedHold, owedBack, unpaid } from './bill.ts';
import type { Board } from './board.ts';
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

export function pay(board: Board, command: Pay): Verdict {
  const { amountMinor, currency, method, reference = null, returned } = command;
  const repeat = recordedAs(board, 'payment', command);
  if (repeat) return repeat;
  const named = board.bookings.get(command.bookingId);
  // Staff can correct a slip of the hand. A provider has the money already, so it is recorded whatever it is.
  if (reference === null) {
    if (named.currency === null) return wrongState('free');
    if (named.status === 'offered') return wrongState('offered');
    if (currency !== named.currency) return wrongField('currency', `Must be ${named.currency}`, 'invalid_value');
  }

  const newHold = board
    .liveBookingsOf(named.personId)
    .find(({ slotId, status }) => slotId === named.slotId && status === 'held');
  const target = named.status === 'expired' && newHold && !returned ? newHold : named;
  const line = { kind: 'payment', amountMinor, currency, method, reference, paymentId: null } as const;
  const { booking, ledgerId } = enter(board, target, line);
  if (!returned && isLapsedHold(booking) && unpaid(booking) <= 0 && !whyNotRevived(board, booking)) {
    fulfilWishFor(board, confirm(board, booking));
  } else {
    confirmIfPaid(board, booking);
  }
  return { ledgerId, bookingId: booking.id };
}

export function refund(board: Board, command: Refund): Verdict {
  const { bookingId, paymentId, amountMinor, method, reference = null, hadPlace = true } = command;
  const repeat = recordedAs(board, 'refund', command);
  if (repeat) return repeat;
  const payment = board.ledger.find(paymentId);
  if (payment?.kind !== 'payment' || payment.bookingId !== bookingId) return new Refused('not_found');
  const refunds = board.ledger.all().filter((line) => line.paymentId === paymentId);
  const leftMinor = refunds.reduce((left, line) => left - line.amountMinor, payment.amountMinor);
  if (amountMinor > leftMinor) return new Refused('wrong_state', { reason: 'over_refund', leftMinor });

  const { currency } = payment;
  let booking = board.bookings.get(bookingId);
  // Money given back to someone who keeps their place is a discount, or it would show as due again.
  if (hadPlace && booking.status === 'confirmed' && currency === booking.currency) {
    booking = { ...booking, discountMinor: booking.discountMinor + Math.max(0, amountMinor - owedBack(booking)) };
  }
  const { ledgerId } = enter(board, booking, { kind: 'refund', amountMinor, currency, method, reference, paymentId });
  return { ledgerId, bookingId };
}

/** A lapsed hold can be extended too, while the rules allow it a place. */
export function extend(board: Board, { bookingId, heldUntil }: Extend): Verdict {
  const booking = board.bookings.get(bookingId);
  const { status } = booking;
  if (status !== 'held' && !isLapsedHold(booking)) return wrongState(status);
  if (heldUntil <= board.now) return wrongField('heldUntil', 'Must be in the future', 'too_small');
  const refusal = status === 'held' ? undefined : whyNotRevived(board, booking);
  if (refusal) return refusal;

  const slot = board.slots.get(booking.slotId);
  const held: Booking = {
    ...booking,
    status: 'held',
    times: slot.times,
    heldUntil: holdDeadline(heldUntil, slot, board.now),
  };
  const extended = confirmIfPaid(board, board.putBooking(held, 'booking.extended', { was: status }));
  if (status !== 'held') fulfilWishFor(board, extended);
  return { bookingId };
}

/** Sets the whole discount, replacing an earlier one. */
export function discount(board: Board, { bookingId, amountMinor, reason }: Discount): Verdict {
  const booking = board.bookings.get(bookingId);
  if (booking.status !== 'held' && booking.status !== 'confirmed') return wrongState(booking.status);
  if (booking.currency === null) return wrongState('free');
  if (amountMinor > booking.priceMinor) return wrongField('amountMinor', 'Must not be more than the price', 'too_big');
  const discounted = { ...booking, discountMinor: amountMinor, discountReason: reason };
  confirmIfPaid(board, board.putBooking(discounted, 'booking.discounted', { amountMinor }));
  return { bookingId };
}

/** Once per turn, so that a hold which lapses and is paid in the same turn never looks like a debt. */
export function noteDebts(board: Board): void {
  for (const [id, before] of board.bookings.before) {
    const booking = board.bookings.get(id);
    const debt = { amountMinor: owedBack(booking), strayMinor: booking.strayMinor };
    if (debt.amountMinor !== (before ? owedBack(before) : 0) || debt.strayMinor !== (before?.strayMinor ?? 0)) {
      board.note('payment.owed_back', booking, debt);
    }
  }
}

function whyNotRevived(board: Board, { personId, slotId }: Booking): Refused | undefined {
  const slot = board.slots.get(slotId);
  const offer = offerOf(board, entryFor(board, personId, slot.serviceId));
  return (
    whySlotShut(board.event, slot, board.now) ??
    whyNotAdmitted(board, personId, slot, offer ? [offer] : []) ??
    (offer?.slotId === slotId ? undefined : whyFull(slot))
  );
}

function recordedAs(board: Board, kind: LedgerLine['kind'], { method, reference }: Pay | Refund): Verdict | undefined {
  const line = board.ledger
    .all()
    .find((line) => line.kind === kind && line.method === method && line.reference === reference);
  return line && { ledgerId: line.id, bookingId: line.bookingId };
}

function enter(
  board: Board,
  booking: Booking,
  line: Omit<LedgerLine, 'id' | 'bookingId' | 'actorId' | 'at'>,
): { booking: Booking; ledgerId: string } {
  const { kind, amountMinor, currency } = line;
  const ledgerId = board.newId();
  board.ledger.put({ ...line, id: ledgerId, bookingId: booking.id, actorId: board.actorId, at: board.now });
  board.note(kind === 'payment' ? 'payment.recorded' : 'payment.refunded', booking, {
    ledgerId,
    amountMinor,
    currency,
  });
  const balance = currency === booking.currency ? 'paidMinor' : 'strayMinor';
  const change = kind === 'payment' ? amountMinor : -amountMinor;
  return { booking: board.bookings.put({ ...booking, [balance]: booking[balance] + change }), ledgerId };
}
