import type { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { type RawBuilder, sql } from 'kysely';
import { z } from 'zod';
import { Id, type Page, type PageQuery } from '../contract/common.ts';
import type { Erasure } from '../contract/privacy.ts';
import type { ExportQuery } from '../contract/spreadsheets.ts';
import { ChosenRows } from '../platform/database/chosen-rows.ts';
import type { Db } from '../platform/database/database.ts';
import { pageOf, readCursor } from '../platform/database/paging.ts';
import { type Act, record } from '../platform/journal.ts';
import type { Platform } from '../platform/platform.ts';
import { cellsOf } from '../platform/spreadsheets/columns.ts';
import { sendSpreadsheet } from '../platform/spreadsheets/transfer.ts';
import { catalogueOf } from '../platform/wording.ts';

const COLUMNS = ['id', 'subject', 'extent', 'event', 'reason', 'system', 'actor', 'requestedAt', 'finishedAt'] as const;

export async function listErasures(db: Db, { cursor, limit }: PageQuery): Promise<Page<Erasure>> {
  const before = readCursor(cursor, z.tuple([Id]));
  const older = before ? sql`x.id < ${before[0]}` : sql`true`;
  return pageOf(await select(db, older, limit + 1), limit, (erasure) => [erasure.id]);
}

export async function exportErasures(
  { db, settings }: Platform,
  act: Act,
  query: ExportQuery,
  reply: FastifyReply,
): Promise<Readable> {
  const { format, language = settings.DEFAULT_LANGUAGE } = query;
  const words = catalogueOf(language, 'destruction-log');
  const headings = COLUMNS.map((column) => words.headings[column]);
  const chosen = await ChosenRows.by(db, db.selectFrom('erasures').select('id').orderBy('id', 'desc'));
  const erasures = chosen.read((ids) => select(db, sql`x.id = ANY (${ids})`));
  const rows = cellsOf(erasures, (erasure) => [
    erasure.id,
    erasure.subjectId,
    words[erasure.extent],
    erasure.eventTitle ?? erasure.eventId,
    words[erasure.reason],
    `Slotkeeper, ${settings.BASE_URL}`,
    erasure.actorName,
    ...[erasure.requestedAt, erasure.finishedAt].map((instant) => instant && { instant, timeZone: 'UTC' }),
  ]);
  await record(db, act, { kind: 'destruction_log.exported', data: { format, count: chosen.count } });
  return sendSpreadsheet(reply, 'destruction-log', { format, language, sheets: [{ headings, rows }] });
}

/** Someone who withdrew their own consent is not named as the one who did it. */
async function select(db: Db, which: RawBuilder<unknown>, limit?: number): Promise<Erasure[]> {
  const { rows } = await sql<Erasure>`
    SELECT x.*, e.title AS event_title, coalesce(nullif(p.name, ''), t.name) AS actor_name,
      CASE WHEN x.source_id IS NOT NULL THEN 'contact' WHEN x.event_id IS NOT NULL THEN 'event' ELSE 'person' END AS extent
    FROM erasures x
      LEFT JOIN events e ON e.id = x.event_id
      LEFT JOIN people p ON p.id = x.actor_id AND x.reason = 'request'
      LEFT JOIN api_tokens t ON t.id = x.actor_id
    WHERE ${which} ORDER BY x.id DESC LIMIT ${limit ?? null}`.execute(db);
  return rows;
}
