import { sql } from 'kysely';
import type { Absence } from '../../contract/planning.ts';
import type { Db } from '../../platform/database/database.ts';
import { readTimes } from '../../seats/times.ts';
import type { Planner } from '../planner.ts';
import { addTo } from '../rules/grouping.ts';
import { rehouse } from '../rules/rehouse.ts';
import type { StoredSlot } from '../rules/slot.ts';
import { anyOverlap, type Span } from '../rules/spans.ts';
import { readSlots } from '../stored-slots.ts';
import { type AffectedBooking, isLive, spanAway } from './affected.ts';

/** A free slot for each of these bookings that can have one, by booking id. An offer goes back to the queue instead. */
export async function findNewPlaces(
  tx: Db,
  planner: Planner,
  absence: Absence,
  { lost, movers }: { lost: ReadonlyMap<string, StoredSlot>; movers: readonly AffectedBooking[] },
  now: Date,
): Promise<Map<string, StoredSlot>> {
  const people = movers
    .filter(({ status, active }) => active && status !== 'offered')
    .map((who) => ({ ...who, slot: lost.get(who.slotId)! }));
  if (people.length === 0) return new Map();
  const open = await readSlots(
    tx,
    planner.eventId,
    () => sql`service_id = ANY (${people.map(({ slot }) => slot.serviceId)})
      AND location_id = ANY (${people.map(({ slot }) => slot.locationId)})
      AND starts_at > ${now} AND taken < capacity AND NOT withdrawn`,
  );
  const isAway = (slot: StoredSlot): boolean =>
    slot.resourceIds.includes(absence.resourceId) && anyOverlap(slot.spans, [spanAway(absence, planner.clockAt(slot))]);
  const vacancies = open.filter((slot) => !isAway(slot)).map((slot) => ({ ...slot, free: slot.capacity - slot.taken }));
  return rehouse(people, vacancies, await commitmentsOf(tx, people, now));
}

/** When these people are booked elsewhere, in any event, by person id. */
export async function commitmentsOf(
  tx: Db,
  people: readonly AffectedBooking[],
  now: Date,
): Promise<Map<string, Span[]>> {
  const others = await tx
    .selectFrom('bookings')
    .select(['personId', 'times'])
    .where(sql<boolean>`person_id = ANY (${people.map(({ personId }) => personId)})`)
    .where(sql<boolean>`id <> ALL (${people.map(({ bookingId }) => bookingId)})`)
    .where(isLive(now))
    .where('replacesBookingId', 'is', null)
    .execute();
  const commitments = new Map<string, Span[]>();
  for (const { personId, times } of others)
    for (const { start, end } of readTimes(times))
      addTo(commitments, personId, { start: start.getTime(), end: end.getTime() });
  return commitments;
}
