import type { PoolClient } from 'pg';
import type { Clock } from '../../platform/clock.ts';
import { newId } from '../../platform/ids.ts';
import type { Board } from '../rules/board.ts';
import { Refused } from '../rules/commands.ts';
import { decide, type Order } from '../rules/decide.ts';
import type { Outcome } from '../rules/outcome.ts';
import { load } from './load.ts';
import type { Locks } from './locks.ts';
import { save } from './save.ts';
import { findCandidates, type StoredOutcome, survey } from './survey.ts';
import { Wants } from './wants.ts';

/** A turn takes milliseconds, so a longer wait means something is stuck. Asking people to retry is cheaper than
 *  letting a queue use up every connection. */
const LOCK_TIMEOUT = '3s';
/** How long a paused instance can keep an event locked. */
const IDLE_TIMEOUT = '5s';

// A turn's plans are made once and kept, perhaps while the tables are empty, and must still be right when a rush has
// filled them. Everything here is a look-up by key, so the planner is left no other choice.
const PLANS = {
  plan_cache_mode: 'force_generic_plan',
  enable_seqscan: 'off',
  enable_bitmapscan: 'off',
  enable_hashjoin: 'off',
  enable_mergejoin: 'off',
};

const SETTINGS = Object.entries({
  lock_timeout: LOCK_TIMEOUT,
  idle_in_transaction_session_timeout: IDLE_TIMEOUT,
  ...PLANS,
})
  .map(([name, value]) => `SET LOCAL ${name} = '${value}'`)
  .join('; ');

/** Frees the planner again, for other work after a turn in the same transaction. */
export const USUAL_PLANS = Object.keys(PLANS)
  .map((name) => `SET LOCAL ${name} TO DEFAULT`)
  .join('; ');

export interface KeyedOrder extends Order {
  /** The outcome is saved under this, so that a repeat does nothing. Unset for orders that are harmless to repeat. */
  key?: string;
  /** A digest of the request, when the key is the caller's own. */
  fingerprint?: string;
  /** Whether the key can have been used before. */
  repeatable?: boolean;
}

export interface Turn {
  outcomes: (Outcome | Refused)[];
  board?: Board;
}

/** Rolls the turn back: these events have overdue holds in someone's way, and only their own turns can end them. */
export class OverdueElsewhere extends Error {
  constructor(readonly eventIds: string[]) {
    super('An overdue hold in another event is in the way');
  }
}

export interface TurnContext {
  client: PoolClient;
  clock: Clock;
  locks: Locks;
  /** When false, an overdue hold in another event counts as live. */
  yieldToOverdue: boolean;
}

/** The SQL that opens a turn, to run before `takeTurn` in the same transaction. */
export function lockEvent(locks: Locks, eventId: string): string {
  return `${SETTINGS}; ${locks.event(eventId)}; SAVEPOINT people`;
}

/** Loads, decides and saves. The caller commits. */
export async function takeTurn(context: TurnContext, eventId: string, orders: readonly KeyedOrder[]): Promise<Turn> {
  const { client, clock, locks } = context;
  const wants = new Wants(orders.map((order) => order.command));
  const keys = orders.flatMap((order) => (order.repeatable && order.key) || []);
  const surveyed = await survey(client, eventId, wants, keys, clock.now());
  if (!surveyed) return { outcomes: orders.map(() => new Refused('not_found')) };
  const stored = new Map(surveyed.stored.map((row) => [row.key, row]));
  const fresh = orders.filter((order) => !order.key || !stored.has(order.key));

  for (;;) {
    const candidates = await findCandidates(client, surveyed, wants, clock.now());
    const state = await load(client, locks, { ...surveyed, ...candidates }, wants, clock.now());
    const { board, outcomes } = decide(state, fresh, clock.now().getTime(), newId);
    if (wants.grow(board.missing)) {
      // People are locked in one statement, in order, so needing more of them means letting go of these first.
      await client.query('ROLLBACK TO people');
      continue;
    }
    const overdueIn = [...board.missing.overdueIn];
    if (context.yieldToOverdue && overdueIn.length > 0) throw new OverdueElsewhere(overdueIn);

    const decided = new Map(fresh.map((order, index) => [order, outcomes[index]!]));
    const answers = orders.map((order) => decided.get(order) ?? replay(order, stored.get(order.key!)!));
    // A refused change of schedule has already changed the board, and is rolled back by its caller.
    if (orders[0]?.command.kind === 'reschedule' && answers[0] instanceof Refused) return { outcomes: answers };
    await save(client, board, [...decided].flatMap(toStore));
    return { outcomes: answers, board };
  }
}

function replay(order: KeyedOrder, stored: StoredOutcome): Outcome | Refused {
  if (stored.fingerprint === (order.fingerprint ?? null)) return JSON.parse(stored.outcome) as Outcome;
  return new Refused('key_reused', { detail: 'This Idempotency-Key was used for another request.' });
}

/** A refusal changed nothing, so its repeat is simply decided again. */
function toStore([{ key, fingerprint }, outcome]: [KeyedOrder, Outcome | Refused]): StoredOutcome[] {
  return key && !(outcome instanceof Refused)
    ? [{ key, fingerprint: fingerprint ?? null, outcome: JSON.stringify(outcome) }]
    : [];
}
