import type { Attendance, PaymentMethod } from '../../contract/bookings.ts';
import type { ErrorCode, ProblemDetails } from '../../contract/errors.ts';
import type { FormerSlot } from '../../contract/seat-journal.ts';
import type { Times, Typed } from './model.ts';

/** Whether the caller may give a command is settled before it gets here. `staff` says which rules then apply. */
export interface Book {
  kind: 'book';
  personId: string;
  slotId: string;
  typed: Typed;
  staff: boolean;
  override?: boolean;
  extraPlace?: boolean;
}

export interface Cancel {
  kind: 'cancel';
  bookingId: string;
  staff: boolean;
  /** Releasing a hold must not cancel a booking that was paid a moment before. */
  onlyUnpaid?: boolean;
}

export interface Move {
  kind: 'move';
  bookingId: string;
  slotId: string;
  staff: boolean;
}

export interface Accept {
  kind: 'accept';
  bookingId: string;
  consentVersionId: string | null;
  staff: boolean;
}

export interface Attend {
  kind: 'attend';
  bookingId: string;
  attendance: Attendance | null;
}

export interface Join {
  kind: 'join';
  personId: string;
  serviceId: string;
  locationId: string | null;
  fromAt: number | null;
  toAt: number | null;
  /** Undefined means the person's next booking of the service, if they have one. */
  replacesBookingId?: string | null;
  /** Staff of some locations only cannot have a booking moved from any other. */
  replacesOnlyAt?: string[];
  typed: Typed;
  staff: boolean;
}

export interface Leave {
  kind: 'leave';
  entryId: string;
}

export interface Reorder {
  kind: 'reorder';
  entryIds: string[];
  toFront: boolean;
}

export interface Pay {
  kind: 'pay';
  bookingId: string;
  amountMinor: number;
  currency: string;
  method: PaymentMethod;
  /** The provider's id for the payment. With one, the money is never refused and never recorded twice. */
  reference?: string;
  /** A refund that came back. Its owner has asked for no place with it, so it stays on the booking it was for. */
  returned?: boolean;
  /** It came through a provider's test mode. Its refunds are test money too, however they are made. */
  test?: boolean;
}

export interface Refund {
  kind: 'refund';
  /** The booking and the id of the payment's own ledger line. */
  bookingId: string;
  paymentId: string;
  amountMinor: number;
  method: PaymentMethod;
  /** The refund's own id. With one, it is never recorded twice. */
  reference?: string;
  /** False if the booking was not confirmed when the refund was decided on: nobody meant that as a discount. */
  hadPlace?: boolean;
}

export interface Extend {
  kind: 'extend';
  bookingId: string;
  heldUntil: number;
}

export interface Discount {
  kind: 'discount';
  bookingId: string;
  amountMinor: number;
  reason: string;
}

/** Lets overdue holds and offers lapse, then looks for places for these people, or for everyone who waits. */
export interface Reconsider {
  kind: 'reconsider';
  personIds: string[] | 'everyone';
}

export interface SlotEdit {
  slotId: string;
  version?: number;
  capacity?: number;
  when?: { times: Times; localDate: string };
  resourcesChanged?: boolean;
  /** For the journal, when the times or resources change. */
  was?: FormerSlot;
}

/** All or nothing: it may refuse after changing the working state, so it always has a turn to itself. */
export interface Reschedule {
  kind: 'reschedule';
  /** The slots already added in this transaction. */
  added: { slotIds: string[]; serviceIds: string[] };
  removed: number;
  edits: SlotEdit[];
  withdrawals: Withdrawal[];
  /** Withdrawn slots to put back, and the bookings lost with them whose people still wait. */
  restored?: { slotIds: string[]; bookingIds: string[] };
  rehouse?: Rehousing;
  displaceClashes: boolean;
  askFirst?: boolean;
}

export interface Withdrawal {
  slotId: string;
  reason?: string | null;
  /** Refuses the whole change if anyone has a place in it, which only the turn can know for certain. */
  onlyIfEmpty?: boolean;
  /** The bookings that a preview showed. If anyone else has a place in it, the whole change is `stale`. */
  bookingIds?: ReadonlySet<string>;
  /** For a slot under way: it stays for those who have arrived, and only the others lose their place. */
  exceptArrived?: boolean;
}

/** Those whose slot is withdrawn are moved to the nearest free one, though never to one of `avoidSlotIds`. */
export interface Rehousing {
  avoidSlotIds: string[];
}

export interface Forget {
  kind: 'forget';
  personIds: string[];
}

export type BookingCommand = Book | Cancel | Move | Accept | Attend | Extend | Discount;
export type Command = BookingCommand | Join | Leave | Reorder | Pay | Refund | Reconsider | Reschedule | Forget;

export class Refused {
  constructor(
    readonly code: ErrorCode,
    readonly details: ProblemDetails = {},
  ) {}
}

export function wrongState(reason: string): Refused {
  return new Refused('wrong_state', { reason });
}

export function wrongField(field: string, message: string, reason: string): Refused {
  return new Refused('invalid_request', { detail: `${field}: ${message}`, fields: [{ field, message, reason }] });
}

/** What a rule gives back: a refusal, before it has changed anything, or the ids of what the answer shows. */
export type Verdict = Refused | { bookingId?: string; entryId?: string; ledgerId?: string };
