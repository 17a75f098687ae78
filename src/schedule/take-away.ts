import { sql } from 'kysely';
import type { Db } from '../platform/database/database.ts';
import { Refusal } from '../platform/refusal.ts';
import type { ScheduleChanges } from '../seats/index.ts';

/**
 * Deletes the slots that never had a booking, and withdraws the rest, whose bookings must keep their slot.
 * Unless `withdrawBooked`, a slot in which someone has a place refuses it all.
 */
export async function takeAway(
  tx: Db,
  slots: readonly { id: string }[],
  { withdrawBooked, reason }: { withdrawBooked?: boolean; reason?: string },
): Promise<Required<Pick<ScheduleChanges, 'remove' | 'withdraw'>>> {
  const ids = slots.map(({ id }) => id);
  const used = await tx
    .selectFrom('slots')
    .select(['id', 'taken'])
    .where(sql<boolean>`id = ANY (${ids}) AND EXISTS (SELECT FROM bookings WHERE slot_id = slots.id)`)
    .execute();
  if (!withdrawBooked && used.some(({ taken }) => taken > 0))
    throw new Refusal('wrong_state', {
      reason: 'booked_meanwhile',
      detail: 'People have places in some of these slots.',
    });
  const usedIds = new Set(used.map(({ id }) => id));
  return { remove: ids.filter((id) => !usedIds.has(id)), withdraw: used.map(({ id }) => ({ slotId: id, reason })) };
}
