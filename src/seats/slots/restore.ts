import { sql } from 'kysely';
import type { Db } from '../../platform/database/database.ts';
import { Refusal } from '../../platform/refusal.ts';
import type { Reschedule } from '../rules/commands.ts';
import { SlotChecker } from './check-slots.ts';
import { reoccupy } from './resource-times.ts';

/** Makes the resources of these withdrawn slots busy again. A slot that is in force is left as it is. */
export async function stageRestoration(
  tx: Db,
  event: { id: string; teamId: string | null },
  wantedIds: readonly string[],
): Promise<Reschedule['restored']> {
  if (wantedIds.length === 0) return undefined;
  const wanted = await tx
    .selectFrom('slots')
    .select(['id', 'locationId', 'serviceId', 'withdrawn'])
    .select(sql<string[]>`ARRAY(SELECT resource_id FROM slot_resources WHERE slot_id = slots.id)`.as('resourceIds'))
    .where('eventId', '=', event.id)
    .where(sql<boolean>`id = ANY (${wantedIds})`)
    .execute();
  if (wanted.length < new Set(wantedIds).size) throw new Refusal('not_found');
  const slots = wanted.filter(({ withdrawn }) => withdrawn);
  // The catalogue may have changed while they were off.
  const checker = await SlotChecker.load(
    tx,
    event,
    slots.flatMap(({ resourceIds }) => resourceIds),
  );
  for (const { locationId, serviceId, resourceIds } of slots) {
    checker.checkPlace('', locationId, serviceId);
    checker.checkResources('', locationId, resourceIds);
  }
  const slotIds = slots.map(({ id }) => id);
  await reoccupy(tx, slotIds);
  const lost = await tx
    .selectFrom('waitlistEntries as entry')
    .innerJoin('bookings', 'bookings.id', 'entry.displacedBookingId')
    .select('bookings.id')
    .where('entry.eventId', '=', event.id)
    .where('entry.status', '=', 'waiting')
    .where(sql<boolean>`slot_id = ANY (${slotIds})`)
    .execute();
  return { slotIds, bookingIds: lost.map(({ id }) => id) };
}
