import { z } from 'zod';
import type { Page } from '../../contract/common.ts';
import { invalid } from '../refusal.ts';

type Key = (string | number | Date | null)[];

/** Makes a page from up to `limit + 1` sorted rows. The cursor is the sort key of the last one shown. */
export function pageOf<Row>(rows: Row[], limit: number, keyOf: (row: Row) => Key): Page<Row> {
  const items = rows.slice(0, limit);
  const last = rows.length > limit ? items.at(-1) : undefined;
  return { items, next: last === undefined ? null : Buffer.from(JSON.stringify(keyOf(last))).toString('base64url') };
}

/** Reads such a key back: `readCursor(query.cursor, z.tuple([Instant, Id]))`. */
export function readCursor<Shape extends z.ZodType>(
  cursor: string | undefined,
  shape: Shape,
): z.output<Shape> | undefined {
  if (!cursor) return undefined;
  try {
    return z.parse(shape, JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw invalid('cursor', 'Must be the `next` of an earlier page of this list');
  }
}
