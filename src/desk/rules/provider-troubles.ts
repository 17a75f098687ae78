import type { NoteStyle } from './note.ts';
import { changeAmount } from './own-bookings.ts';
import { settle } from './rows.ts';
import type { Subject, TaskSet } from './task-set.ts';

/** Money with no booking. Refunding all of it at the provider closes the task; anything else is a manager's to close. */
export function applyUnmatched(taskSet: TaskSet, subject: Subject, style: NoteStyle): void {
  const { amountMinor } = subject;
  const task = taskSet.find(subject.holdId, 'PAYMENT');
  if (!task) return void (amountMinor > 0 && taskSet.open('PAYMENT', subject, style));
  if (amountMinor === task.amountMinor) return;
  if (task.state === 'closed' && amountMinor > task.amountMinor) taskSet.reopen(task);
  changeAmount(taskSet, task, amountMinor);
  if (amountMinor === 0) settle(taskSet, task, 'cancelled');
}

/** Each failed receipt needs issuing, so a new one reopens the task even if a manager closed it. */
export function applyFailedReceipt(taskSet: TaskSet, subject: Subject, style: NoteStyle): void {
  const task = taskSet.find(subject.holdId, 'RECEIPT') ?? taskSet.open('RECEIPT', subject, style);
  if (task.state === 'closed') taskSet.reopen(task);
}
