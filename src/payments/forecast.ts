import type { PoolClient, QueryConfig } from 'pg';
import type { Money } from '../contract/common.ts';
import type { Database } from '../platform/database/database.ts';
import { newId } from '../platform/ids.ts';
import { load } from '../seats/engine/load.ts';
import type { Locks } from '../seats/engine/locks.ts';
import { findCandidates, survey } from '../seats/engine/survey.ts';
import { Wants } from '../seats/engine/wants.ts';
import type { Pay } from '../seats/rules/commands.ts';
import { decide } from '../seats/rules/decide.ts';

/** One snapshot stands in for the locks, so that a page anyone can open never keeps a booking waiting. */
const SNAPSHOT = 'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY';
const NO_LOCKS: Locks = { event: () => '', people: '', holders: () => Promise.resolve() };

/**
 * Whether this money would confirm a lapsed hold now, so that nobody is invited to pay for a place they would not get.
 * The engine's own rules answer and nothing is saved. It binds nobody: they decide again when the money arrives.
 */
export function wouldConfirm(
  database: Database,
  { id: bookingId, eventId }: { id: string; eventId: string },
  money: Money,
  now: Date,
): Promise<boolean> {
  const command: Pay = { kind: 'pay', bookingId, ...money, method: 'transfer' };
  const wants = new Wants([command]);
  return database.transaction(async (_tx, connection) => {
    // Unnamed, so that they leave alone the statements and plans that this connection keeps for real turns.
    const client = { query: ({ text, values }: QueryConfig) => connection.query(text, values) } as PoolClient;
    const surveyed = (await survey(client, eventId, wants, [], now))!;
    for (;;) {
      const candidates = await findCandidates(client, surveyed, wants, now);
      const state = await load(client, NO_LOCKS, { ...surveyed, ...candidates }, wants, now);
      // A real turn first has the other event end its overdue holds.
      const elsewhere = state.elsewhere.filter(({ heldUntil }) => heldUntil === null || heldUntil > now.getTime());
      const { board } = decide({ ...state, elsewhere }, [{ command, actorId: null }], now.getTime(), newId);
      if (!wants.grow(board.missing)) return board.bookings.get(bookingId).status === 'confirmed';
    }
  }, SNAPSHOT);
}
