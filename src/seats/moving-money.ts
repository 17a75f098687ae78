import { sql } from 'kysely';
import { type BillSeen, HandMethod } from '../contract/bookings.ts';
import type { NewCredit } from '../contract/orders.ts';
import { sumOf } from '../contract/rules/bill.ts';
import type { Clock } from '../platform/clock.ts';
import type { Db } from '../platform/database/database.ts';
import { found, invalid, Refusal } from '../platform/refusal.ts';
import type { Take, Turns } from './engine/turns.ts';
import { readOrder } from './reads/bookings.ts';
import type { DropRefund, Refund, SetAside } from './rules/commands.ts';
import type { Outcome } from './rules/outcome.ts';

/** What one event has of a payment, leaving out what is set aside for other refunds. */
interface Share {
  eventId: string;
  bookingId: string;
  amountMinor: number;
}

export type Give = (command: SetAside | DropRefund) => Promise<Outcome>;
export type NewRefundLine = Pick<Refund, 'paymentId' | 'amountMinor' | 'method' | 'refundId'> & { reference: string };

/** The commands on money that may reach over several events, or share their transaction with other work. */
export class MovingMoney {
  constructor(
    private readonly turns: Turns,
    private readonly db: Db,
    private readonly clock: Clock,
  ) {}

  /** Runs `work` while nothing else can change this booking's order. */
  async withOrderOf<T>(
    bookingId: string,
    actorId: string | null,
    work: (tx: Db, give: Give) => Promise<T>,
  ): Promise<T> {
    const { eventId } = await this.#booking(bookingId);
    return this.turns.runAcross([eventId], (tx, take) => work(tx, (command) => take(eventId, { command, actorId })));
  }

  /**
   * Records that money has gone back, once for each reference, and returns the ledger's line. `unrecorded` is asked
   * under the same locks how much of it the ledger does not have by another name.
   */
  recordRefund(
    whole: NewRefundLine,
    actorId: string | null,
    unrecorded?: (tx: Db, leftMinor: number) => Promise<number>,
  ): Promise<string | null> {
    const { paymentId, refundId, method, reference } = whole;
    return this.#withPayment(paymentId, refundId, async (tx, take, shares) => {
      const ledger = tx.selectFrom('ledger').select('id');
      const earlier = await ledger.where((eb) => eb.and({ reference, method, kind: 'refund' })).executeTakeFirst();
      if (earlier) return earlier.id;
      const leftMinor = sumOf(shares, (share) => share.amountMinor);
      const amountMinor = (await unrecorded?.(tx, leftMinor)) ?? whole.amountMinor;
      const line = { ...whole, amountMinor };
      if (amountMinor > leftMinor) throw new Refusal('wrong_state', { reason: 'over_refund', leftMinor });

      let ledgerId: string | undefined;
      let remaining = amountMinor;
      for (const { eventId, bookingId, amountMinor: available } of shares) {
        const shareMinor = Math.min(available, remaining);
        if (shareMinor === 0) continue;
        remaining -= shareMinor;
        const command = { kind: 'refund', ...line, bookingId, shareMinor, entered: !!ledgerId } as const;
        const outcome = await take(eventId, { command, actorId });
        ledgerId ??= outcome.line!.id;
      }
      return ledgerId ?? null;
    });
  }

  /** Undoes a payment that staff recorded by mistake, and returns the ledger's reversing line. */
  void(paymentId: string, asked: { reason: string; billSeen?: BillSeen }, actorId: string): Promise<string> {
    return this.#withPayment(paymentId, undefined, async (tx, take, shares) => {
      const lines = await tx
        .selectFrom('ledger')
        .selectAll()
        .where((eb) => eb('id', '=', paymentId).or('paymentId', '=', paymentId))
        .execute();
      const payment = found(lines.find(({ id, kind }) => id === paymentId && kind === 'payment'));
      if (!HandMethod.safeParse(payment.method).success) throw cannotVoid('online', 'Refund it through its provider.');
      if (lines.some(({ kind }) => kind === 'void')) throw cannotVoid('voided', 'It has been voided already.');
      if (sumOf(shares, (share) => share.amountMinor) < payment.amountMinor) {
        throw cannotVoid('refunded', 'Some of it has been refunded.');
      }

      const command = { kind: 'void', paymentId, reason: asked.reason } as const;
      const { line } = await take(payment.eventId, {
        command: { ...command, ...asked, bookingId: payment.bookingId },
        actorId,
      });
      for (const { eventId, bookingId } of shares.filter((share) => share.eventId !== payment.eventId)) {
        await take(eventId, { command: { ...command, bookingId, entered: true }, actorId });
      }
      return line!.id;
    });
  }

  /** Pays an order with what is owed back on another of its owner's, and returns its id. */
  async applyCredit(
    orderId: string,
    { fromOrderId, amountMinor, billSeen }: NewCredit,
    actorId: string,
  ): Promise<string> {
    const eventIds = [(await this.#booking(fromOrderId)).eventId, (await this.#booking(orderId)).eventId];
    return this.turns.runAcross(eventIds, async (tx, take) => {
      const [from, to] = [await this.#booking(fromOrderId, tx), await this.#booking(orderId, tx)];
      if (from.ownerId !== to.ownerId || from.teamId !== to.teamId || fromOrderId === orderId) {
        throw invalid('fromOrderId', 'Must be another order of the same owner, with the same team', 'invalid_value');
      }
      const dueMinor = (await readOrder(tx, orderId, this.clock.now())).bill?.dueMinor ?? 0;
      if (dueMinor === 0) throw new Refusal('wrong_state', { reason: 'not_due', dueMinor });
      const wanted = { amountMinor: amountMinor ?? dueMinor, orLess: amountMinor === undefined };
      const taking = { kind: 'takeCredit', bookingId: fromOrderId, toOrderId: orderId, ...wanted } as const;
      const { credit } = await take(from.eventId, { command: taking, actorId });
      await take(to.eventId, {
        command: { kind: 'giveCredit', bookingId: orderId, credit: credit!, billSeen },
        actorId,
      });
      return orderId;
    });
  }

  /** Locks every event that has had some of the payment. Money leaves an event only under its lock. */
  async #withPayment<Done extends string | null>(
    paymentId: string,
    refundId: string | undefined,
    work: (tx: Db, take: Take, shares: Share[]) => Promise<Done>,
  ): Promise<Done> {
    const eventIds = (await sharesOf(this.db, paymentId, refundId)).map(({ eventId }) => eventId);
    const done = await this.turns.runAcross(eventIds, async (tx, take) => {
      const shares = await sharesOf(tx, paymentId, refundId);
      return shares.length === eventIds.length ? work(tx, take, shares) : undefined;
    });
    return done === undefined ? this.#withPayment(paymentId, refundId, work) : done;
  }

  async #booking(id: string, db = this.db): Promise<{ eventId: string; ownerId: string; teamId: string | null }> {
    const booking = db.selectFrom('bookings').innerJoin('events', 'events.id', 'eventId').where('bookings.id', '=', id);
    return found(await booking.select(['eventId', 'ownerId', 'teamId']).executeTakeFirst());
  }
}

/** The event in which this refund's money was set aside comes first, with a booking of that order. */
async function sharesOf(db: Db, paymentId: string, refundId: string | null = null): Promise<Share[]> {
  const { rows } = await sql<Share>`
    SELECT event_id, (array_agg(booking_id ORDER BY refund_id = ${refundId} DESC NULLS LAST, position DESC))[1] AS booking_id,
      coalesce(sum(amount_minor) FILTER (WHERE refund_id IS NULL OR refund_id = ${refundId}), 0) AS amount_minor
    FROM allocations WHERE payment_id = ${paymentId}
    GROUP BY event_id ORDER BY bool_or(refund_id = ${refundId}) DESC NULLS LAST, min(position)`.execute(db);
  return rows;
}

function cannotVoid(reason: string, detail: string): Refusal {
  return new Refusal('wrong_state', { reason, detail });
}
