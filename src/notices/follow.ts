import type { Db } from '../platform/database/database.ts';
import type { JournalEntry, Follower } from '../platform/journal.ts';
import type { Clock } from '../platform/clock.ts';
import type { Channel } from './channel.ts';
import { lastWords, mergeDisplacements } from './displaced.ts';
import { type Draft, post } from './post.ts';
import { type Change, noticeFor, TOLD_KINDS } from './rules/notice-for.ts';

export const FOLLOWER = 'notices';

/** Turns what the seat engine did into notices. */
export function journalFollower(channels: readonly Channel[], clock: Clock): Follower {
  return {
    name: FOLLOWER,
    kinds: TOLD_KINDS,
    async handle(tx: Db, entries: JournalEntry[]) {
      const drafts = await mergeDisplacements(tx, lastWords(entries.flatMap(draftFor)));
      await post(tx, channels, drafts, clock.now());
    },
  };
}

function draftFor(entry: JournalEntry): Draft[] {
  const change = entry as unknown as Change;
  const own = entry.actorId === entry.personId;
  const telling = noticeFor(change, own);
  if (!telling) return [];
  const draft = {
    personId: entry.personId!,
    eventId: entry.eventId!,
    slotId: change.data.slotId,
    read: own && !telling.mustTell && change.kind !== 'waitlist.notified' && change.kind !== 'booking.expired',
    createdAt: entry.at,
    ...telling,
  };
  if (change.kind === 'waitlist.notified') return [{ ...draft, waitingId: entry.subjectId }];
  const { status, revision, heldUntil } = change.data;
  return [
    {
      bookingId: entry.subjectId,
      status,
      revision,
      dueAt: heldUntil ? new Date(heldUntil) : null,
      formerSlotId: change.kind === 'booking.moved' ? change.data.fromSlotId : null,
      entryId: 'entryId' in change.data ? change.data.entryId : undefined,
      ...draft,
    },
  ];
}
