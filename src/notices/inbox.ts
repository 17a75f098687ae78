import { z } from 'zod';
import { Id, type Page } from '../contract/common.ts';
import type { MyNotice, MyNoticeQuery } from '../contract/notices.ts';
import type { Db } from '../platform/database/database.ts';
import { pageOf, readCursor } from '../platform/database/paging.ts';
import type { Platform } from '../platform/platform.ts';
import { factsOf } from './facts.ts';
import { letterOf } from './letter.ts';
import { WORDING } from './wording/index.ts';

/** Newest first. The reader is signed in, so a sensitive event's service is named. */
export async function inboxOf(
  { db, settings }: Platform,
  personId: string,
  query: z.output<typeof MyNoticeQuery>,
): Promise<Page<MyNotice>> {
  const [before] = readCursor(query.cursor, z.tuple([Id])) ?? [];
  const rows = await db
    .selectFrom('notices')
    .selectAll()
    .where('personId', '=', personId)
    .$if(before !== undefined, (notices) => notices.where('id', '<', before!))
    .orderBy('id', 'desc')
    .limit(query.limit + 1)
    .execute();
  const { items, next } = pageOf(rows, query.limit, ({ id }) => [id]);
  const known = await factsOf(db, items);
  return {
    next,
    items: [...known.values()].map((facts) => ({
      ...facts.notice,
      ...letterOf(facts, WORDING[query.language ?? facts.language ?? settings.DEFAULT_LANGUAGE]),
      eventTitle: facts.visit.eventTitle,
    })),
  };
}

export function countUnread(db: Db, personId: string): Promise<{ unread: number }> {
  return db
    .selectFrom('notices')
    .innerJoin('slots', 'slots.id', 'notices.slotId')
    .select(({ fn }) => fn.countAll<number>().as('unread'))
    .where('personId', '=', personId)
    .where('read', '=', false)
    .executeTakeFirstOrThrow();
}

export async function markRead(db: Db, personId: string, upTo: string): Promise<{ unread: number }> {
  await db
    .updateTable('notices')
    .set({ read: true })
    .where('personId', '=', personId)
    .where('id', '<=', upTo)
    .where('read', '=', false)
    .execute();
  return countUnread(db, personId);
}
