// Instants and offsets here are milliseconds. The browser shares this file, so it loads no library.

const DAY_MS = 86_400_000;

/** A zone's clock changes in order, and how far it is ahead of UTC before each of them and after the last. */
export interface ZoneOffsets {
  changes: number[];
  offsets: number[];
}

export function offsetIn({ changes, offsets }: ZoneOffsets, instant: number): number {
  const next = changes.findIndex((change) => instant < change);
  return offsets[next < 0 ? changes.length : next]!;
}

/**
 * When a wall time, given as if it were UTC, comes. `exact` is the first time if it comes twice, and null if a clock
 * change skips it; `nearest` is then as much later as the clock has jumped.
 */
export function instantsAt(
  wall: number,
  offsetAt: (instant: number) => number,
): { exact: number | null; nearest: number } {
  const candidates = [wall - offsetAt(wall - DAY_MS), wall - offsetAt(wall + DAY_MS)];
  const exact = candidates.find((instant) => instant + offsetAt(instant) === wall) ?? null;
  return { exact, nearest: exact ?? candidates[0]! };
}

/** `GMT+3`, `GMT-2:30`, `GMT` */
export function offsetLabel(offset: number): string {
  if (offset === 0) return 'GMT';
  const minutes = Math.round(Math.abs(offset) / 60_000);
  const past = minutes % 60 ? `:${String(minutes % 60).padStart(2, '0')}` : '';
  return `GMT${offset < 0 ? '-' : '+'}${Math.floor(minutes / 60)}${past}`;
}
