import pLimit from 'p-limit';
import { Refusal } from '../../platform/refusal.ts';

/** Node has four threads for hashing, reading files and looking up hosts alike. Pages need the other two. */
const AT_ONCE = 2;
/** Some seconds' work. Past it, asking people to retry is kinder than answering after they have given up. */
export const MOST_WAITING = 50;

const limit = pLimit(AT_ONCE);

/** Runs work that hashes passwords one after another. It must not call this again, or it may wait for itself. */
export function inHashingQueue<T>(work: () => Promise<T>): Promise<T> {
  if (limit.activeCount + limit.pendingCount < AT_ONCE + MOST_WAITING) return limit(work);
  const detail = `${MOST_WAITING} passwords are waiting to be checked. Try again shortly.`;
  return Promise.reject(new Refusal('busy', { reason: 'passwords', detail, limit: MOST_WAITING, retryAfter: 3 }));
}
