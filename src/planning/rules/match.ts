import { addTo } from './grouping.ts';

export interface Matches<Wanted, Stored> {
  pairs: [Wanted, Stored][];
  added: Wanted[];
  missing: Stored[];
}

/**
 * Pairs a file's slots with stored ones that share their location, service, specialist and start. There may be
 * several, as with one test given in two rooms: the same room is preferred, and a slot in force to a withdrawn one.
 */
export function match<Wanted, Stored extends { withdrawn: boolean }>(
  wanted: readonly Wanted[],
  stored: readonly Stored[],
  roomOf: (slot: Wanted | Stored) => string,
): Matches<Wanted, Stored> {
  const inForceLast = stored.toSorted((a, b) => Number(b.withdrawn) - Number(a.withdrawn));
  const byRoom = new Map<string, Stored[]>();
  for (const slot of inForceLast) addTo(byRoom, roomOf(slot), slot);

  const sameRoom = wanted.map((slot) => byRoom.get(roomOf(slot))?.pop());
  const taken = new Set(sameRoom);
  const missing = inForceLast.filter((slot) => !taken.has(slot));
  const matches: Matches<Wanted, Stored> = { pairs: [], added: [], missing };
  for (const [at, slot] of wanted.entries()) {
    const twin = sameRoom[at] ?? missing.pop();
    if (twin) matches.pairs.push([slot, twin]);
    else matches.added.push(slot);
  }
  return matches;
}
