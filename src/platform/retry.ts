/** When to try again after this many attempts, by a list of pauses; null when they are used up. */
export function retryAfter(pausesSeconds: readonly number[], attempts: number, now: Date, stretch = 1): Date | null {
  const seconds = pausesSeconds[attempts - 1];
  return seconds === undefined ? null : new Date(now.getTime() + seconds * stretch * 1000);
}

/** When to try again what is never given up: often at first, then after a quarter of the time it has taken so far. */
export function retryByAge(since: Date, now: Date, pauseMs: { least: number; most: number }): Date {
  const age = now.getTime() - since.getTime();
  return new Date(now.getTime() + Math.min(Math.max(age / 4, pauseMs.least), pauseMs.most));
}
