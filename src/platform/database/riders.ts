import { AsyncLocalStorage } from 'node:async_hooks';
import type { Db } from './database.ts';

/** Runs last in a transaction, with what its work returned. Returning a function asks to be told of the commit. */
export type Rider = (tx: Db, result: unknown) => Promise<(() => void) | undefined>;

const current = new AsyncLocalStorage<Rider | undefined>();
let riding = 0;

/** Adds `rider` to every transaction that `work` opens, however deep in its calls. */
export async function withRider<T>(rider: Rider, work: () => Promise<T>): Promise<T> {
  let over = false;
  riding++;
  try {
    return await current.run((tx, result) => (over ? Promise.resolve(undefined) : rider(tx, result)), work);
  } finally {
    over = true;
    // Following calls slows every promise in the process, a booking's too, so it is switched off between uses.
    if (--riding === 0) current.disable();
  }
}

/** For housekeeping that a request happens to do, which is not what it was asked for. */
export function withoutRider<T>(work: () => Promise<T>): Promise<T> {
  return currentRider() ? current.run(undefined, work) : work();
}

export function currentRider(): Rider | undefined {
  return current.getStore();
}
