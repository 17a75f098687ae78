import type { Clock } from '../../platform/clock.ts';
import { newId } from '../../platform/ids.ts';
import { decide, type Decision, type Order } from '../rules/decide.ts';
import { load, type Loaded, loadHolds } from './load.ts';
import type { Locks } from './locks.ts';
import { pipeline } from './pipeline.ts';
import type { Client } from './statement.ts';
import { findCandidates, type StoredOutcome, survey } from './survey.ts';
import { Wants } from './wants.ts';

export interface KeyedOrder extends Order {
  /** The outcome is saved under this, so that a repeat does nothing. Unset for orders that are harmless to repeat. */
  key?: string;
  /** A digest of the request, when the key is the caller's own. */
  fingerprint?: string;
  /** Whether the key can have been used before. */
  repeatable?: boolean;
}

export interface Reader {
  client: Client;
  clock: Pick<Clock, 'now'>;
  locks: Locks;
}

export interface Deliberation extends Decision {
  /** The orders that `outcomes` answers: those not done before. */
  fresh: KeyedOrder[];
  stored: Map<string, StoredOutcome>;
}

/** Loads and decides, with more each time until nothing was missing. Undefined if there is no such event. */
export async function deliberate(
  { client, clock, locks }: Reader,
  eventId: string,
  orders: readonly KeyedOrder[],
): Promise<Deliberation | undefined> {
  const wants = new Wants(orders.map((order) => order.command));
  const keys = orders.flatMap((order) => (order.repeatable && order.key) || []);
  // Plain bookings usually involve nobody else, so their rows are asked for before the survey can say so.
  const plain = orders.every((order) => order.command.kind === 'book');
  const [surveyed, early] = await pipeline(client, () => [
    survey(client, eventId, wants, keys, clock.now()),
    plain ? load(client, locks, eventId, wants) : undefined,
  ]);
  if (!surveyed) return undefined;
  const stored = new Map(surveyed.stored.map((row) => [row.key, row]));
  const fresh = orders.filter((order) => !order.key || !stored.has(order.key));

  let loaded: Loaded | undefined = early;
  let enough = surveyed.wholeQueue && wants.bookings.size === 0;
  for (;;) {
    const candidates = await findCandidates(client, surveyed, wants, clock.now());
    if (!loaded || !enough) {
      // People are locked in one statement, in order, so needing more of them means letting go of these first.
      const locked: boolean = !!loaded;
      [, loaded] = await pipeline(client, () => [
        locked && client.query({ text: 'ROLLBACK TO people' }),
        load(client, locks, eventId, wants),
      ]);
    }
    const holds = await loadHolds(client, locks, surveyed.event.teamId, loaded, clock.now());
    const decision = decide({ ...surveyed, ...candidates, ...loaded, holds }, fresh, clock.now().getTime(), newId);
    enough = !wants.grow(decision.board.missing);
    if (enough) return { ...decision, fresh, stored };
  }
}
