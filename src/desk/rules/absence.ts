import { type TaskSet, pairOf, type Subject, type Task } from './task-set.ts';

export interface Poll {
  /** The database's time just before the request. */
  requestedAt: Date;
  asOf?: Date;
  windowHours: number;
}

const HOUR_MS = 3_600_000;
/** The source's clock is not ours, so near either edge of its window a row may be missing with no payment. */
const MARGIN_HOURS = 1;
const BRAKE_FROM = 10;

/**
 * Rule 2: what it means that a task's person and group are missing from a whole answer. A wrongly closed task is a
 * sale lost unseen, and a wrongly open one costs a call, so every doubt leaves it open.
 */
export function applyAbsence(taskSet: TaskSet, rows: readonly Subject[], poll: Poll): 'applied' | 'held_back' {
  const listed = new Set(rows.map(pairOf));
  const open = taskSet.tasks.filter((task) => task.state === 'open');
  const candidates = open.filter((task) => wouldBeListed(task, poll));
  const vanished = new Set(candidates.filter((task) => !listed.has(pairOf(task)) && task.absence !== 'disputed'));
  const braking = areTooMany(vanished, candidates) || areTooMany(vanished, asWhenHeldBack(candidates));

  for (const task of open) {
    if (listed.has(pairOf(task))) taskSet.set(task, { absence: null });
    else if (vanished.has(task) && braking) taskSet.set(task, { absence: 'held_back' });
    else if (vanished.has(task)) taskSet.close(task, 'presumed_paid');
    else if (task.absence !== 'disputed') taskSet.set(task, { absence: 'unproven' });
  }
  return braking ? 'held_back' : 'applied';
}

function areTooMany(vanished: ReadonlySet<Task>, among: readonly Task[]): boolean {
  const count = among.filter((task) => vanished.has(task)).length;
  return count >= BRAKE_FROM && count * 2 > among.length;
}

/** A source that lost its holds goes on to list new ones. They are no sign that the lost ones were paid. */
function asWhenHeldBack(candidates: readonly Task[]): Task[] {
  const heldBack = candidates.filter((task) => task.absence === 'held_back');
  const newest = heldBack.reduce((latest, task) => Math.max(latest, task.createdAt.getTime()), -Infinity);
  return candidates.filter((task) => task.createdAt.getTime() <= newest);
}

/** Whether the answer must list this task's hold unless it was paid. */
function wouldBeListed(task: Task, { requestedAt, asOf, windowHours }: Poll): boolean {
  const inWindow = Math.abs(task.untilAt!.getTime() - requestedAt.getTime()) <= trustedMs(windowHours);
  return inWindow && task.createdAt < requestedAt && (!asOf || task.createdAt < asOf);
}

/** Whether no later poll can close a task with this deadline. */
export function hasLeftWindow(untilAt: Date, now: Date, windowHours: number): boolean {
  return now.getTime() - untilAt.getTime() > trustedMs(windowHours);
}

function trustedMs(windowHours: number): number {
  return (windowHours - MARGIN_HOURS) * HOUR_MS;
}
