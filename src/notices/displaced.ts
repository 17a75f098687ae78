import { sql } from 'kysely';
import type { Db } from '../platform/database/database.ts';
import { inOrder } from '../seats/reads/booking-sql.ts';
import type { Followed } from './history.ts';

/**
 * One disruption may shift a booking and then take it away, or withdraw an offer and make another.
 * Only the last word is told.
 */
export function lastWords(drafts: Followed[]): Followed[] {
  const last = new Map<string, Followed>();
  const keyOf = (id: string | null | undefined, { place, createdAt }: Followed): string =>
    `${id} ${place?.attendeeId} ${createdAt.getTime()}`;
  for (const draft of drafts) {
    if (!draft.sums) last.set(keyOf(draft.bookingId, draft), draft).set(keyOf(draft.entryId, draft), draft);
  }
  return drafts.filter((draft) => {
    if (draft.kind === 'changed') return last.get(keyOf(draft.bookingId, draft)) === draft;
    return draft.kind !== 'offer_withdrawn' || last.get(keyOf(draft.entryId, draft)) === draft;
  });
}

/**
 * Someone whose slot is withdrawn goes to the head of the waitlist, which may serve them at once. They get one
 * notice that says both. It goes by what the tables say, because the two entries may come in different batches.
 */
export async function mergeDisplacements(tx: Db, drafts: Followed[]): Promise<Followed[]> {
  const entryIds = drafts.flatMap((draft) => draft.entryId ?? []);
  if (entryIds.length === 0) return drafts;
  const untold = await servedBeforeBeingTold(tx, entryIds);
  return drafts.flatMap((draft): Followed[] => {
    const former = draft.entryId && untold.get(`${draft.entryId} ${draft.place?.attendeeId}`);
    if (!former) return [draft];
    if (draft.bookingId === former.id) return [];
    if (draft.bookingId !== former.nextBookingId || (draft.kind !== 'assigned' && draft.kind !== 'offered'))
      return [draft];
    return [
      {
        ...draft,
        kind: draft.kind === 'offered' ? 'withdrawn_offered' : 'withdrawn_rebooked',
        formerBookingId: former.id,
        formerSlotId: former.slotId,
        formerRevision: former.revision,
        mustTell: true,
        read: false,
      },
    ];
  });
}

interface Former {
  id: string;
  slotId: string;
  revision: number;
  nextBookingId: string;
}

/** The withdrawn booking behind each attendee of each such waitlist entry. An entry names only its family's first. */
async function servedBeforeBeingTold(tx: Db, entryIds: string[]): Promise<Map<string, Former>> {
  const { rows } = await sql<Former & { entryId: string; attendeeId: string }>`
    SELECT entry.id AS entry_id, next.person_id AS attendee_id, former.*, next.id AS next_booking_id
    FROM waitlist_entries entry
    JOIN bookings lost ON lost.id = entry.displaced_booking_id
    JOIN bookings given ON given.id = entry.booking_id
    JOIN bookings next ON ${inOrder(sql`given.order_id`, 'next')} AND next.entry_id = entry.id
    CROSS JOIN LATERAL (
      SELECT id, slot_id, revision FROM bookings
      WHERE person_id = next.person_id AND slot_id = lost.slot_id AND cancel_reason = 'withdrawn' AND id <> next.id
      ORDER BY id = lost.id DESC, id DESC LIMIT 1
    ) AS former
    WHERE entry.id = ANY (${entryIds}::uuid[]) AND NOT EXISTS (
      SELECT FROM notices
      WHERE person_id = entry.person_id
        AND (former_booking_id = former.id OR (booking_id = former.id AND kind = 'withdrawn_waiting')))`.execute(tx);
  return new Map(rows.map((row) => [`${row.entryId} ${row.attendeeId}`, row]));
}
