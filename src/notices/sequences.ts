import { sql } from 'kysely';
import type { Db } from '../platform/database/database.ts';
import type { Draft } from './post.ts';

interface Entry {
  bookingId: string;
  uid: string;
  sequenceBase: number;
}

/**
 * Gives each draft the SEQUENCE of its calendar entry: the booking's revision, on top of a base. The base rises with
 * a new address, which is no revision, and when a booking takes over the entry of the withdrawn one that it replaces.
 */
export async function withSequences(tx: Db, drafts: readonly Draft[]): Promise<Draft[]> {
  const bookingIds = drafts.flatMap(({ bookingId, formerBookingId }) =>
    [bookingId ?? [], formerBookingId ?? []].flat(),
  );
  const { rows } = await sql<Entry>`
    SELECT * FROM inherited_invitations WHERE booking_id = ANY (${bookingIds}::uuid[])`.execute(tx);
  const stored = new Map(rows.map((entry) => [entry.bookingId, entry]));
  const changed = new Map<string, Entry>();
  const entryOf = (bookingId: string): Entry =>
    changed.get(bookingId) ?? stored.get(bookingId) ?? { bookingId, uid: bookingId, sequenceBase: 0 };

  const numbered = drafts.map((draft) => {
    const { bookingId, formerBookingId } = draft;
    if (!bookingId || draft.revision === undefined) return draft;
    if (formerBookingId) {
      const { uid, sequenceBase } = entryOf(formerBookingId);
      const atItsEnd = sequenceBase + draft.formerRevision!;
      // An offer is not in the calendar, so its notice cancels the former entry.
      if (draft.kind === 'withdrawn_offered') return { ...draft, sequence: atItsEnd };
      changed.set(bookingId, { bookingId, uid, sequenceBase: atItsEnd });
    }
    const entry = entryOf(bookingId);
    if (draft.newAddress) changed.set(bookingId, { ...entry, sequenceBase: entry.sequenceBase + 1 });
    return { sequence: entryOf(bookingId).sequenceBase + draft.revision!, ...draft };
  });
  if (changed.size > 0) {
    await sql`
      INSERT INTO inherited_invitations (booking_id, uid, sequence_base)
      SELECT * FROM json_to_recordset(${JSON.stringify([...changed.values()])})
        AS entry ("bookingId" uuid, uid uuid, "sequenceBase" integer)
      ON CONFLICT (booking_id) DO UPDATE SET sequence_base = excluded.sequence_base`.execute(tx);
  }
  return numbered;
}
