import { type SelectQueryBuilder, sql } from 'kysely';
import { z } from 'zod';
import { Id, Name, type Page, type PageQuery } from '../contract/common.ts';
import { pageOf, readCursor } from '../platform/database/paging.ts';

export const BY_NAME = sql`name COLLATE by_name, id`;

/** One page of a table that has a name and an id, in alphabetical order. */
export async function pageByName<Tables, Table extends keyof Tables, Row extends { id: string; name: string }>(
  rows: SelectQueryBuilder<Tables, Table, Row>,
  { cursor, limit }: PageQuery,
): Promise<Page<Row>> {
  const after = readCursor(cursor, z.tuple([Name, Id]));
  const rest = after ? rows.where(sql<boolean>`(${BY_NAME}) > (${after[0]}, ${after[1]})`) : rows;
  const sorted = rest.orderBy(BY_NAME).limit(limit + 1);
  return pageOf((await sorted.execute()) as Row[], limit, ({ name, id }) => [name, id]);
}
