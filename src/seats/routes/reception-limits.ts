import { sql } from 'kysely';
import { may, type Scope } from '../../contract/access.ts';
import type { Booking } from '../../contract/bookings.ts';
import type { Db } from '../../platform/database/database.ts';
import type { Caller } from '../../platform/http/access.ts';
import { found, Refusal } from '../../platform/refusal.ts';
import { localDateOf } from '../../platform/zones.ts';

/**
 * Gives a command that the reception role may give too. That role acts only on a slot that meets today, by its
 * location's clock, and is not shown the bill.
 */
export async function atReception(
  db: Db,
  caller: Caller,
  target: { slotId: string } | { bookingId: string },
  now: Date,
  submit: () => Promise<Booking>,
): Promise<Booking> {
  if (may(caller, 'bookings', { teamId: null })) return submit();
  const slot = await slotOf(db, target);
  if (!may(caller, 'bookings', slot) && !meetsToday(slot, now)) {
    throw new Refusal('forbidden', { reason: 'today_only', detail: "Reception acts only on today's times." });
  }
  const booking = await submit();
  return may(caller, 'readBookings', slot) ? booking : { ...booking, bill: null };
}

type TimedSlot = Scope & { timeZone: string; starts: Date[]; ends: Date[] };

async function slotOf(db: Db, target: { slotId: string } | { bookingId: string }): Promise<TimedSlot> {
  const slotId =
    'slotId' in target ? target.slotId : db.selectFrom('bookings').select('slotId').where('id', '=', target.bookingId);
  return found(
    await db
      .selectFrom('slots')
      .innerJoin('events', 'events.id', 'slots.eventId')
      .innerJoin('locations', 'locations.id', 'slots.locationId')
      .select(['teamId', 'slots.eventId', 'locationId', 'timeZone'])
      .select(sql<Date[]>`ARRAY(SELECT lower(meeting) FROM unnest(times) AS meeting)`.as('starts'))
      .select(sql<Date[]>`ARRAY(SELECT upper(meeting) FROM unnest(times) AS meeting)`.as('ends'))
      .where('slots.id', '=', slotId)
      .executeTakeFirst(),
  );
}

/** A meeting that began before midnight counts while it is under way. */
function meetsToday({ timeZone, starts, ends }: TimedSlot, now: Date): boolean {
  const today = localDateOf(now, timeZone);
  return starts.some((start, index) => localDateOf(start, timeZone) === today || (start <= now && now < ends[index]!));
}
