import { sql } from 'kysely';
import type { Db } from '../platform/database/database.ts';
import type { ScheduleChanges } from '../seats/index.ts';

/**
 * Deletes the slots that never had a booking, and withdraws the rest, whose bookings must keep their slot.
 * Unless `withdrawBooked`, a slot in which someone has a place refuses it all; so does a booking not among `seenBookingIds`.
 */
export async function takeAway(
  tx: Db,
  slots: readonly { id: string }[],
  { withdrawBooked, reason, seenBookingIds }: { withdrawBooked?: boolean; reason?: string; seenBookingIds?: string[] },
): Promise<Required<Pick<ScheduleChanges, 'remove' | 'withdraw'>>> {
  const ids = slots.map(({ id }) => id);
  const used = await tx
    .selectFrom('slots')
    .select('id')
    .where(sql<boolean>`id = ANY (${ids}) AND EXISTS (SELECT FROM bookings WHERE slot_id = slots.id)`)
    .execute();
  const usedIds = new Set(used.map(({ id }) => id));
  const bookingIds = seenBookingIds && new Set(seenBookingIds);
  return {
    remove: ids.filter((id) => !usedIds.has(id)),
    withdraw: used.map(({ id }) => ({ slotId: id, reason, onlyIfEmpty: !withdrawBooked, bookingIds })),
  };
}
