import { sql } from 'kysely';
import type { Db } from '../platform/database/database.ts';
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
    .select('id')
    .where(sql<boolean>`id = ANY (${ids}) AND EXISTS (SELECT FROM bookings WHERE slot_id = slots.id)`)
    .execute();
  const usedIds = new Set(used.map(({ id }) => id));
  return {
    remove: ids.filter((id) => !usedIds.has(id)),
    withdraw: used.map(({ id }) => ({ slotId: id, reason, onlyIfEmpty: !withdrawBooked })),
  };
}
