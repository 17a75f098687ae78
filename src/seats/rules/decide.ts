import { WorkingState } from './working-state.ts';
import { book } from './book.ts';
import { cancel, forget } from './cancel.ts';
import { type Attend, type Command, Refused, type Verdict, wrongState } from './commands.ts';
import { lapseOverdue } from './lapse.ts';
import type { Snapshot } from './model.ts';
import { discount, extend, noteDebts, pay, refund } from './money.ts';
import { move } from './move.ts';
import { accept } from './offers.ts';
import { type Outcome, outcomeOf } from './outcome.ts';
import { reschedule } from './reschedule.ts';
import { serveWaitlist } from './serve.ts';
import { join, leave, reorder } from './waitlist.ts';

export interface QueuedCommand {
  command: Command;
  actorId: string | null;
}

export interface Decision {
  /** One for each command. */
  outcomes: (Outcome | Refused)[];
  /** The changes to save, unless it says that something was `missing`. */
  state: WorkingState;
}

/** Decides one turn. It reads nothing but its arguments and changes none of them. */
export function decide(
  snapshot: Snapshot,
  batch: readonly QueuedCommand[],
  now: number,
  newId: () => string,
): Decision {
  const state = new WorkingState(snapshot, now, newId);
  lapseOverdue(state);
  // New slots are loaded with the state, but the waitlist must see them together with the rest of that change.
  if (batch[0]?.command.kind !== 'reschedule') serveWaitlist(state);
  const outcomes = batch.map(({ command, actorId }) => {
    state.actorId = actorId;
    const verdict = apply(state, command);
    if (verdict instanceof Refused) return discreet(verdict, command);
    if (state.freed.size > 0 || state.peopleToRecheck.size > 0 || command.kind === 'reschedule') serveWaitlist(state);
    return outcomeOf(state, verdict);
  });
  state.actorId = null;
  noteDebts(state);
  return { outcomes, state };
}

/** Staff may run one location only, so they are not told which booking is in the way. */
function discreet(refusal: Refused, command: Command): Refused {
  return refusal.code === 'overlap' && 'staff' in command && command.staff ? new Refused('overlap') : refusal;
}

function apply(state: WorkingState, command: Command): Verdict {
  if ('bookingId' in command && !state.bookings.find(command.bookingId)) return new Refused('not_found');
  switch (command.kind) {
    case 'book':
      return book(state, command);
    case 'cancel':
      return cancel(state, command);
    case 'move':
      return move(state, command);
    case 'accept':
      return accept(state, command);
    case 'attend':
      return attend(state, command);
    case 'join':
      return join(state, command);
    case 'leave':
      return leave(state, command);
    case 'reorder':
      return reorder(state, command);
    case 'pay':
      return pay(state, command);
    case 'refund':
      return refund(state, command);
    case 'extend':
      return extend(state, command);
    case 'discount':
      return discount(state, command);
    case 'reschedule':
      return reschedule(state, command);
    case 'forget':
      return forget(state, command);
    case 'reconsider':
      // For everyone, the loading has done it: every free slot that anyone waits for is in the working state.
      if (command.personIds !== 'everyone')
        for (const personId of command.personIds) state.peopleToRecheck.add(personId);
      return {};
  }
}

function attend(state: WorkingState, { bookingId, attendance }: Attend): Verdict {
  const booking = state.bookings.get(bookingId);
  if (booking.status !== 'confirmed' && booking.status !== 'held') return wrongState(booking.status);
  if (booking.attendance !== attendance)
    state.putBooking({ ...booking, attendance }, 'booking.attendance', { attendance });
  return { bookingId };
}
