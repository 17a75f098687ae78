import { sql } from 'kysely';
import { may, type Scope } from '../../contract/access.ts';
import type { Booking } from '../../contract/bookings.ts';
import type { Order } from '../../contract/orders.ts';
import type { Db } from '../../platform/database/database.ts';
import type { Caller } from '../../platform/http/access.ts';
import { Refusal } from '../../platform/refusal.ts';
import { localDateOf } from '../../platform/zones.ts';

/**
 * Gives a command that the reception role may give too. That role acts only on today's meetings, by its
 * location's clock, and is not shown the bill.
 */
export async function atReception<Answer extends Booking | Order>(
  db: Db,
  caller: Caller,
  target: { slotIds: string[] } | { bookingId: string },
  now: Date,
  submit: (onlyStarts?: number[]) => Promise<Answer>,
): Promise<Answer> {
  if (may(caller, 'bookings', { teamId: null })) return submit();
  const slots = await slotsOf(db, target);
  const limited = slots.filter((slot) => !may(caller, 'bookings', slot)).map((slot) => todaysStarts(slot, now));
  if (limited.some((starts) => starts.length === 0)) {
    throw new Refusal('forbidden', { reason: 'today_only', detail: "Reception acts only on today's times." });
  }
  const answer = await submit(limited[0]);
  return slots.every((slot) => may(caller, 'readBookings', slot)) ? answer : withoutBills(answer);
}

function withoutBills<Answer extends Booking | Order>(answer: Answer): Answer {
  return { ...answer, bill: null, ...('bookings' in answer && { bookings: answer.bookings.map(withoutBills) }) };
}

type TimedSlot = Scope & { timeZone: string; starts: Date[]; ends: Date[] };

function slotsOf(db: Db, target: { slotIds: string[] } | { bookingId: string }): Promise<TimedSlot[]> {
  const slotIds =
    'slotIds' in target
      ? target.slotIds
      : db.selectFrom('bookings').select('slotId').where('id', '=', target.bookingId);
  return db
    .selectFrom('slots')
    .innerJoin('events', 'events.id', 'slots.eventId')
    .innerJoin('locations', 'locations.id', 'slots.locationId')
    .select(['teamId', 'slots.eventId', 'locationId', 'timeZone'])
    .select(sql<Date[]>`ARRAY(SELECT lower(meeting) FROM unnest(times) AS meeting)`.as('starts'))
    .select(sql<Date[]>`ARRAY(SELECT upper(meeting) FROM unnest(times) AS meeting)`.as('ends'))
    .where('slots.id', 'in', slotIds)
    .execute();
}

/** A meeting that began before midnight counts while it is under way. */
function todaysStarts({ timeZone, starts, ends }: TimedSlot, now: Date): number[] {
  const today = localDateOf(now, timeZone);
  return starts
    .filter((start, index) => localDateOf(start, timeZone) === today || (start <= now && now < ends[index]!))
    .map(Number);
}
