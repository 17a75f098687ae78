import type { PoolClient } from 'pg';
import { Id } from '../../contract/common.ts';
import { statement } from './statement.ts';

/** What makes turns safe beside each other. Race tests wire in ones that do nothing, to show that they matter. */
export interface Locks {
  /** SQL for the start of a turn. It takes no parameters, so that it can share a round trip. */
  event: (eventId: string) => string;
  /** Appended to the statement that reads people. */
  people: string;
  holders: (client: PoolClient, holders: readonly string[]) => Promise<unknown>;
}

// Always in this order, and people and holders each in their own, so that two turns never wait for each other.
export const ROW_LOCKS: Locks = {
  event: (eventId) => `SELECT FROM events WHERE id = '${Id.parse(eventId)}' FOR NO KEY UPDATE`,
  people: 'FOR NO KEY UPDATE',
  holders: statement(
    'lock holders',
    `SELECT pg_advisory_xact_lock(1, key)
    FROM (SELECT DISTINCT hashtext(holder) AS key FROM unnest($1::text[]) AS holder ORDER BY key) AS sorted`,
  ),
};
