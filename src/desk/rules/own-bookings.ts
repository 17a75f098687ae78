import type { BookingStatus } from '../../contract/bookings.ts';
import type { Board, Subject } from './board.ts';
import type { NoteStyle } from './note.ts';
import { applyRow, settle } from './rows.ts';

/** Our own bookings need no presumption: the journal gives the true reason for every change. */
export function applyStatus(
  board: Board,
  subject: Subject,
  { status, was }: { status: BookingStatus; was?: BookingStatus },
  style: NoteStyle,
): void {
  // An offer that lapses was never a hold.
  if (status === 'held' || (status === 'expired' && was === 'held')) {
    applyRow(board, { ...subject, untilAt: subject.untilAt!, expired: status === 'expired' }, style);
  }
  if (status === 'cancelled') closeHold(board, subject.holdId, 'cancelled');
  if (status === 'confirmed') {
    closeHold(board, subject.holdId, 'paid');
    for (const rival of board.rivalsOf(subject)) board.close(rival, 'held_again', { otherHoldId: subject.holdId });
  }
}

export function closeHold(board: Board, holdId: string, reason: 'paid' | 'cancelled'): void {
  settle(board, board.find(holdId, 'HOLD'), reason);
  settle(board, board.find(holdId, 'HOLD_EXPIRED'), reason);
}

/** `strayMinor` is owed in another currency. A manager's closing stands until more is owed than was then. */
export function applyOwedBack(board: Board, subject: Subject, strayMinor: number, style: NoteStyle): void {
  const { amountMinor } = subject;
  const task = board.find(subject.holdId, 'REFUND');
  if (amountMinor + strayMinor === 0) return settle(board, task, 'paid');
  if (!task) return void board.open('REFUND', subject, style);
  const lessIsOwed = amountMinor < task.amountMinor;
  if (task.state === 'closed' && !(task.closeReason === 'manual' && lessIsOwed)) board.reopen(task);
  if (amountMinor !== task.amountMinor) {
    board.write(task, 'amount_changed', { from: String(task.amountMinor), to: String(amountMinor) });
    board.set(task, { amountMinor });
  }
}

/** Each change needs telling, so a new one reopens the task even if a manager closed it. */
export function applyUntold(board: Board, subject: Subject, notice: string | undefined, style: NoteStyle): void {
  const task = board.find(subject.holdId, 'CALL') ?? board.open('CALL', subject, style);
  if (task.state === 'closed') board.reopen(task);
  board.set(task, subject);
  board.write(task, 'untold', { notice });
}
