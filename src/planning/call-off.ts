import { type RawBuilder, sql } from 'kysely';
import type { Db } from '../platform/database/database.ts';
import type { ScheduleChanges } from '../seats/index.ts';
import { markAt, statusAt } from '../seats/reads/booking-sql.ts';
import { type StoredSlot, startOf } from './rules/slot.ts';
import { type Span, toPeriods } from './rules/spans.ts';

export interface HitSlot extends StoredSlot {
  /** The meetings to change. None of them is over. */
  hit: Span[];
}

export function isLive(now: Date): RawBuilder<boolean> {
  return sql`${statusAt(now)} IN ('offered', 'held', 'confirmed')`;
}

/** The ids of those with a meeting under way to which someone has come. */
export async function attendedAmong(db: Db, slots: readonly StoredSlot[], now: Date): Promise<Set<string>> {
  const begun = slots.filter((slot) => startOf(slot) <= now.getTime()).map(({ id }) => id);
  const { rows } = await sql<{ slotId: string }>`
    SELECT DISTINCT slot_id FROM bookings, unnest(times) WITH ORDINALITY AS meeting (period, number)
    WHERE slot_id = ANY (${begun}) AND ${isLive(now)}
      AND period @> ${now}::timestamptz AND ${markAt(sql`number`)} = 'arrived'`.execute(db);
  return new Set(rows.map(({ slotId }) => slotId));
}

/**
 * Calls off the meetings that are hit, and no visit that has taken place. A course that has others loses just those,
 * and keeps its people. A visit under way stays for those who have come to it.
 */
export async function callOff(
  db: Db,
  slots: readonly HitSlot[],
  reason: string | undefined,
  now: Date,
): Promise<Required<Pick<ScheduleChanges, 'withdraw' | 'update'>>> {
  const attended = await attendedAmong(db, slots, now);
  const changes: Required<Pick<ScheduleChanges, 'withdraw' | 'update'>> = { withdraw: [], update: [] };
  for (const { id: slotId, spans, hit } of slots) {
    const exceptArrived = attended.has(slotId);
    const left = spans.filter(
      (span) => !hit.includes(span) || (exceptArrived && span.start <= +now && spans.length > 1),
    );
    if (left.length === 0) changes.withdraw.push({ slotId, reason, exceptArrived });
    else changes.update.push({ slotId, dates: toPeriods(left) });
  }
  return changes;
}
