import { Board } from './board.ts';
import { book } from './book.ts';
import { cancel, forget } from './cancel.ts';
import { type Attend, type Command, Refused, type Verdict, wrongState } from './commands.ts';
import { lapseOverdue } from './lapse.ts';
import type { State } from './model.ts';
import { discount, extend, noteDebts, pay, refund } from './money.ts';
import { move } from './move.ts';
import { accept } from './offers.ts';
import { type Outcome, outcomeOf } from './outcome.ts';
import { reschedule } from './reschedule.ts';
import { serveWaitlist } from './serve.ts';
import { join, leave, reorder } from './waitlist.ts';

export interface Order {
  command: Command;
  actorId: string | null;
}

export interface Decision {
  /** One for each order. */
  outcomes: (Outcome | Refused)[];
  /** The changes to save, unless it says that something was `missing`. */
  board: Board;
}

/** Decides one turn. It reads nothing but its arguments and changes none of them. */
export function decide(state: State, orders: readonly Order[], now: number, newId: () => string): Decision {
  const board = new Board(state, now, newId);
  lapseOverdue(board);
  // New slots are loaded with the state, but the waitlist must see them together with the rest of that change.
  if (orders[0]?.command.kind !== 'reschedule') serveWaitlist(board);
  const outcomes = orders.map(({ command, actorId }) => {
    board.actorId = actorId;
    const verdict = apply(board, command);
    if (verdict instanceof Refused) return discreet(verdict, command);
    if (board.freed.size > 0 || board.stirred.size > 0 || command.kind === 'reschedule') serveWaitlist(board);
    return outcomeOf(board, verdict);
  });
  board.actorId = null;
  noteDebts(board);
  return { outcomes, board };
}

/** Staff may run one location only, so they are not told which booking is in the way. */
function discreet(refusal: Refused, command: Command): Refused {
  return refusal.code === 'overlap' && 'staff' in command && command.staff ? new Refused('overlap') : refusal;
}

function apply(board: Board, command: Command): Verdict {
  if ('bookingId' in command && !board.bookings.find(command.bookingId)) return new Refused('not_found');
  switch (command.kind) {
    case 'book':
      return book(board, command);
    case 'cancel':
      return cancel(board, command);
    case 'move':
      return move(board, command);
    case 'accept':
      return accept(board, command);
    case 'attend':
      return attend(board, command);
    case 'join':
      return join(board, command);
    case 'leave':
      return leave(board, command);
    case 'reorder':
      return reorder(board, command);
    case 'pay':
      return pay(board, command);
    case 'refund':
      return refund(board, command);
    case 'extend':
      return extend(board, command);
    case 'discount':
      return discount(board, command);
    case 'reschedule':
      return reschedule(board, command);
    case 'forget':
      return forget(board, command);
    case 'reconsider':
      // For everyone, the loading has done it: every free slot that anyone waits for is on the board.
      if (command.personIds !== 'everyone') for (const personId of command.personIds) board.stirred.add(personId);
      return {};
  }
}

function attend(board: Board, { bookingId, attendance }: Attend): Verdict {
  const booking = board.bookings.get(bookingId);
  if (booking.status !== 'confirmed' && booking.status !== 'held') return wrongState(booking.status);
  if (booking.attendance !== attendance)
    board.putBooking({ ...booking, attendance }, 'booking.attendance', { attendance });
  return { bookingId };
}
