import { sql } from 'kysely';
import type { Db } from '../platform/database/database.ts';
import type { Draft } from './post.ts';

/**
 * One disruption may shift a booking and then take it away, or withdraw an offer and make another.
 * Only the last word is told.
 */
export function lastWords(drafts: Draft[]): Draft[] {
  const last = new Map<string, Draft>();
  const keyOf = (id: string | null | undefined, { createdAt }: Draft): string => `${id} ${createdAt.getTime()}`;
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
export async function mergeDisplacements(tx: Db, drafts: Draft[]): Promise<Draft[]> {
  const entryIds = drafts.flatMap((draft) => draft.entryId ?? []);
  if (entryIds.length === 0) return drafts;
  const untold = await servedBeforeBeingTold(tx, entryIds);
  const inherited: { bookingId: string; uid: string; sequenceBase: number }[] = [];

  const merged = drafts.flatMap((draft): Draft[] => {
    const former = draft.entryId && untold.get(draft.entryId);
    if (!former) return [draft];
    if (draft.bookingId === former.id) return [];
    if (draft.bookingId !== former.nextBookingId || (draft.kind !== 'assigned' && draft.kind !== 'offered'))
      return [draft];
    const both = { ...draft, formerBookingId: former.id, formerSlotId: former.slotId, mustTell: true, read: false };
    if (draft.kind === 'offered') return [{ ...both, kind: 'withdrawn_offered' }];
    const sequenceBase = (former.sequenceBase ?? 0) + former.revision;
    inherited.push({ bookingId: former.nextBookingId, uid: former.uid ?? former.id, sequenceBase });
    return [{ ...both, kind: 'withdrawn_rebooked' }];
  });
  if (inherited.length > 0) await tx.insertInto('inheritedInvitations').values(inherited).execute();
  return merged;
}

interface Former {
  id: string;
  slotId: string;
  revision: number;
  uid: string | null;
  sequenceBase: number | null;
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
    .leftJoin('inheritedInvitations as inherited', 'inherited.bookingId', 'former.id')
    .select(['entry.id as entryId', 'former.id', 'former.slotId', 'former.revision', 'next.id as nextBookingId'])
    .select(['inherited.uid', 'inherited.sequenceBase'])
    .where('entry.id', 'in', entryIds)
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
