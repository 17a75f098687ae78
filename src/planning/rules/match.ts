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

/** Pairs what is left over where a key belongs to one slot on each side and to no other, and `accept` agrees. */
export function matchOneToOne<Wanted, Stored>(
  { added, missing }: Pick<Matches<Wanted, Stored>, 'added' | 'missing'>,
  keysOf: (slot: Wanted | Stored) => string[],
  accept: (wanted: Wanted, stored: Stored) => boolean,
): Matches<Wanted, Stored> {
  const holders = <Slot extends Wanted | Stored>(slots: Slot[]): Map<string, Slot[]> => {
    const byKey = new Map<string, Slot[]>();
    for (const slot of slots) for (const key of new Set(keysOf(slot))) addTo(byKey, key, slot);
    return byKey;
  };
  const storedBy = holders(missing);
  const pairs: [Wanted, Stored][] = [];
  const taken = new Set<Wanted | Stored>();
  for (const [key, [slot, rival]] of holders(added)) {
    const [twin, otherTwin] = storedBy.get(key) ?? [];
    if (!slot || !twin || rival || otherTwin || taken.has(slot) || taken.has(twin) || !accept(slot, twin)) continue;
    pairs.push([slot, twin]);
    taken.add(slot).add(twin);
  }
  const free = (slot: Wanted | Stored): boolean => !taken.has(slot);
  return { pairs, added: added.filter(free), missing: missing.filter(free) };
}
