import type { PoolClient } from 'pg';
import type { Db } from '../../platform/database/database.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Locks } from './locks.ts';
import { type KeyedOrder, lockEvent, OverdueElsewhere, takeTurn, type Turn } from './turn.ts';

/** Sent after each turn that changed anything. A key is `event/slot` for a count, or `event` when slots changed. */
export const SEATS_CHANGED = 'seats';

/** Work that shares a turn's transaction. It may be run more than once, and must call `take` once each time. */
export type Around<T> = (tx: Db, client: PoolClient, take: (order: KeyedOrder) => Promise<Turn>) => Promise<T>;

const MAX_YIELDS = 3;
/** So many gather during one turn only when the machine is at its limit. */
const RUSH_FROM = 16;

/** Runs turns in their transactions, and says what they changed once that is committed. */
export class Turns {
  constructor(
    private readonly platform: Pick<Platform, 'database' | 'clock' | 'signals' | 'jobs'>,
    readonly locks: Locks,
  ) {}

  run(eventId: string, orders: readonly KeyedOrder[], yields = MAX_YIELDS): Promise<Turn> {
    if (orders.length >= RUSH_FROM) this.platform.jobs.giveWay();
    const begin = `BEGIN; ${lockEvent(this.locks, eventId)}`;
    return this.#transact(eventId, begin, yields, (_tx, _client, take) => take(orders));
  }

  /** A turn with other work around it. That work takes the event's lock itself, with `lockEvent`, as late as it can. */
  runWithin<T>(eventId: string, begin: string, work: Around<T>): Promise<T> {
    return this.#transact(eventId, begin, MAX_YIELDS, (tx, client, take) => work(tx, client, (order) => take([order])));
  }

  async #transact<T>(
    eventId: string,
    begin: string,
    yields: number,
    work: (tx: Db, client: PoolClient, take: (orders: readonly KeyedOrder[]) => Promise<Turn>) => Promise<T>,
  ): Promise<T> {
    const { database, clock } = this.platform;
    let turn: Turn | undefined;
    try {
      const result = await database.transaction((tx, client) => {
        const context = { client, clock, locks: this.locks, yieldToOverdue: yields > 0 };
        return work(tx, client, async (orders) => (turn = await takeTurn(context, eventId, orders)));
      }, begin);
      if (turn?.board) this.#announce(eventId, turn.board);
      return result;
    } catch (error) {
      if (!(error instanceof OverdueElsewhere)) throw error;
      // Those turns yield to nobody, or two events could wait for each other.
      const lapse: KeyedOrder = { command: { kind: 'reconsider', personIds: [] }, actorId: null };
      for (const otherId of error.eventIds) await this.run(otherId, [lapse], 0);
      return this.#transact(eventId, begin, yields - 1, work);
    }
  }

  #announce(eventId: string, { journal, slots, bookings }: NonNullable<Turn['board']>): void {
    if (journal.length === 0) return;
    const slotIds = new Set([...slots.before.keys(), ...bookings.changed().map((booking) => booking.slotId)]);
    const keys = journal.some(({ kind }) => kind.startsWith('slot'))
      ? [eventId]
      : [...slotIds].map((id) => `${eventId}/${id}`);
    // A turn that touched only the waitlist names no slot, and its screens still want to hear.
    this.platform.signals.send(SEATS_CHANGED, keys.length > 0 ? keys : [`${eventId}/`]);
  }
}
