import type { NoticeKind } from '../contract/notices.ts';
import type { Db } from '../platform/database/database.ts';
import type { JournalEntry, Follower } from '../platform/journal.ts';
import type { Clock } from '../platform/clock.ts';
import type { Channel } from './channel.ts';
import { lastWords, mergeDisplacements } from './displaced.ts';
import { type Followed, withVisits } from './history.ts';
import { draftsForNewAddress } from './new-address.ts';
import { post } from './post.ts';
import { type Change, noticeFor, TOLD_KINDS } from './rules/notice-for.ts';
import { withSequences } from './sequences.ts';

export const FOLLOWER = 'notices';

/** What the organiser did to a person's times is one message, however many of their bookings it touches. */
const DISRUPTIONS: readonly NoticeKind[] = [
  'changed',
  'withdrawn',
  'withdrawn_waiting',
  'withdrawn_rebooked',
  'withdrawn_offered',
  'offer_withdrawn',
];

/** Turns what the seat engine did, and a location's new address, into notices. */
export function journalFollower(channels: readonly Channel[], clock: Clock): Follower {
  return {
    name: FOLLOWER,
    kinds: [...TOLD_KINDS, 'location.updated'],
    needsWholeChange: (entry) => draftFor(entry).some(({ kind }) => DISRUPTIONS.includes(kind)),
    async handle(tx: Db, entries: JournalEntry[]) {
      const byEntry: Followed[][] = [];
      for (const entry of entries)
        byEntry.push(entry.kind === 'location.updated' ? await draftsForNewAddress(tx, entry) : draftFor(entry));
      const merged = await mergeDisplacements(tx, lastWords(byEntry.flat()));
      if (merged.length === 0) return;
      const drafts = await withSequences(tx, await withVisits(tx, merged));
      await post(
        tx,
        channels,
        drafts.map((draft) => (DISRUPTIONS.includes(draft.kind) ? { ...draft, together: 'disruption' } : draft)),
        clock.now(),
      );
    },
  };
}

function draftFor(entry: JournalEntry): Followed[] {
  const change = entry as unknown as Change;
  const own = entry.actorId === entry.personId;
  const telling = noticeFor(change, own);
  if (!telling) return [];
  const draft = {
    seq: entry.seq,
    personId: entry.personId!,
    eventId: entry.eventId!,
    slotId: change.data.slotId,
    read: own && !telling.mustTell && change.kind !== 'waitlist.notified' && change.kind !== 'booking.expired',
    createdAt: entry.at,
    ...telling,
  };
  if (change.kind === 'waitlist.notified') return [{ ...draft, waitingId: entry.subjectId }];
  const { slotId, status, revision, heldUntil } = change.data;
  const sameSlot = change.kind === 'booking.rescheduled' ? slotId : null;
  return [
    {
      bookingId: entry.subjectId,
      status,
      revision,
      dueAt: heldUntil ? new Date(heldUntil) : null,
      formerSlotId: change.kind === 'booking.moved' ? change.data.fromSlotId : sameSlot,
      entryId: 'entryId' in change.data ? change.data.entryId : undefined,
      ...draft,
    },
  ];
}
