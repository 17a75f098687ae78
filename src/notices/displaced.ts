import { sql } from 'kysely';
import type { Db } from '../platform/database/database.ts';
import type { Followed } from './history.ts';

/**
 * One disruption may shift a booking and then take it away, or withdraw an offer and make another.
 * Only the last word is told.
 */
export function lastWords(drafts: Followed[]): Followed[] {
  const last = new Map<string, Followed>();
  const keyOf = (id: string | null | undefined, { createdAt }: Followed): string => `${id} ${createdAt.getTime()}`;
  for (const draft of drafts) last.set(keyOf(draft.bookingId, draft), draft).set(keyOf(draft.entryId, draft), draft);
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
    const former = draft.entryId && untold.get(draft.entryId);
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

/** The withdrawn booking behind each such waitlist entry. */
async function servedBeforeBeingTold(tx: Db, entryIds: string[]): Promise<Map<string, Former>> {
  const rows = await tx
    .selectFrom('waitlistEntries as entry')
    .innerJoin('bookings as former', 'former.id', 'entry.displacedBookingId')
    .innerJoin('bookings as next', (join) =>
      join.onRef('next.id', '=', 'entry.bookingId').onRef('next.entryId', '=', 'entry.id'),
    )
    .select(['entry.id as entryId', 'former.id', 'former.slotId', 'former.revision', 'next.id as nextBookingId'])
    .where(sql<boolean>`entry.id = ANY (${entryIds}::uuid[])`)
    .where((where) =>
      where.not(
        where.exists(
          where
            .selectFrom('notices')
            .select('notices.id')
            .whereRef('notices.personId', '=', 'entry.personId')
            .where(
              sql<boolean>`(former_booking_id = former.id OR (notices.booking_id = former.id AND kind = 'withdrawn_waiting'))`,
            ),
        ),
      ),
    )
    .execute();
  return new Map(rows.map((row) => [row.entryId, row]));
}
