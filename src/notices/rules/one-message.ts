export interface Part {
  /** Notices with the same key may be one message. */
  key: string | undefined;
  bookingIds: readonly string[];
}

/**
 * For each notice, the index of the one whose message it joins, or its own. A notice never joins a message that
 * would carry it past an earlier one about its booking, or that speaks of its booking already.
 */
export function firstOfMessage(parts: readonly Part[]): number[] {
  const open = new Map<string | undefined, number>();
  const lastMessageAbout = new Map<string, number>();
  return parts.map(({ key, bookingIds }, index) => {
    let first = open.get(key) ?? index;
    if (bookingIds.some((id) => (lastMessageAbout.get(id) ?? -1) >= first)) first = index;
    if (key !== undefined) open.set(key, first);
    for (const id of bookingIds) lastMessageAbout.set(id, first);
    return first;
  });
}
