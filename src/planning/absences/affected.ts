import { type RawBuilder, sql } from 'kysely';
import { resourcesOfTeam } from '../../catalogue/resources.ts';
import type { BookingStatus } from '../../contract/bookings.ts';
import type { Resource } from '../../contract/catalogue.ts';
import { type Absence, MAX_SLOTS_AT_ONCE } from '../../contract/planning.ts';
import type { Db } from '../../platform/database/database.ts';
import { invalid, Refusal } from '../../platform/refusal.ts';
import { statusAt } from '../../seats/reads/booking-filter.ts';
import type { Planner } from '../planner.ts';
import type { StoredSlot } from '../rules/slot.ts';
import { overlap, type Span } from '../rules/spans.ts';
import { addDays, MINUTE, type WallClock } from '../rules/wall-clock.ts';
import { during, readSlots, usingResource } from '../stored-slots.ts';

export interface AffectedSlot extends StoredSlot {
  /** Its meetings that fall within the absence and are not over. */
  hit: Span[];
}

export interface AffectedBooking {
  bookingId: string;
  slotId: string;
  personId: string;
  status: BookingStatus;
  active: boolean;
  name: string;
  personnelNumber: string | null;
  phone: string | null;
}

export async function absentResource(db: Db, { teamId }: Planner, { resourceId }: Absence): Promise<Resource> {
  const resource = await resourcesOfTeam(db, teamId).where('id', '=', resourceId).executeTakeFirst();
  if (!resource) throw invalid('resourceId', "Must be a resource of the event's team", 'other_team');
  return resource;
}

export async function affectedSlots(db: Db, planner: Planner, absence: Absence, now: Date): Promise<AffectedSlot[]> {
  const { firstDate, lastDate, from, to } = absence;
  if (lastDate < firstDate) throw invalid('lastDate', 'Must not be before the first date', 'before_first_date');
  if (lastDate === firstDate && to <= from) throw invalid('to', 'Must be after the start', 'not_after_start');
  const around = { start: Date.parse(addDays(firstDate, -1)), end: Date.parse(addDays(lastDate, 2)) };
  const near = await readSlots(db, planner.eventId, (slots) =>
    slots.and([usingResource(absence.resourceId)(slots), during(around)(slots), slots('withdrawn', '=', false)]),
  );
  const affected = near
    .filter(({ locationId }) => planner.mayPlan(locationId))
    .map((slot) => {
      const away = spanAway(absence, planner.clockAt(slot));
      return { ...slot, hit: slot.spans.filter((span) => span.end > now.getTime() && overlap(span, away)) };
    })
    .filter(({ hit }) => hit.length > 0);
  if (affected.length <= MAX_SLOTS_AT_ONCE) return affected;
  const detail = `The period has over ${MAX_SLOTS_AT_ONCE} slots. Take it in parts.`;
  throw new Refusal('too_large', { reason: 'period', limit: MAX_SLOTS_AT_ONCE, detail });
}

/** The absence on one location's clock. An edge that a clock change skips is where the clock would have shown it. */
export function spanAway({ firstDate, from, lastDate, to }: Absence, clock: WallClock): Span {
  const at = (date: string, minutes: number): number =>
    clock.instant({ date, minutes }) ?? at(date, minutes - 60) + 60 * MINUTE;
  return { start: at(firstDate, from), end: at(lastDate, to) };
}

/** Those with a place in these slots, earliest slot first and then in the order in which they booked. */
export function affectedBookings(db: Db, slots: readonly StoredSlot[], now: Date): Promise<AffectedBooking[]> {
  return db
    .selectFrom('bookings')
    .innerJoin('people', 'people.id', 'personId')
    .select(['bookings.id as bookingId', 'slotId', 'personId', 'status', 'active', 'name', 'personnelNumber'])
    .select((row) => row.fn.coalesce('bookings.phone', 'people.phone').as('phone'))
    .where(sql<boolean>`slot_id = ANY (${slots.map(({ id }) => id)}) AND ${isLive(now)}`)
    .orderBy(sql`lower(times)`)
    .orderBy('bookings.id')
    .execute();
}

export function isLive(now: Date): RawBuilder<boolean> {
  return sql`${statusAt(now)} IN ('offered', 'held', 'confirmed')`;
}
