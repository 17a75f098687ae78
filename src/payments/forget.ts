import type { Db } from '../platform/database/database.ts';

/** Amounts and the providers' ids stay, so that money still on its way is recorded and can be refunded. */
export async function forget(tx: Db, whose: { personIds: readonly string[]; eventId?: string | null }): Promise<void> {
  const { personIds, eventId } = whose;
  if (personIds.length === 0) return;
  const bookings = tx
    .selectFrom('bookings')
    .select('id')
    .where((eb) =>
      eb.or((['personId', 'ownerId'] as const).map((who) => eb(who, '=', eb.fn.any(eb.val([...personIds]))))),
    )
    .$if(Boolean(eventId), (query) => query.where('eventId', '=', eventId!));
  await tx
    .updateTable('paymentAttempts')
    .set({ receiptTo: null, description: null, lines: null, url: null })
    .where('bookingId', 'in', bookings)
    .execute();
}
