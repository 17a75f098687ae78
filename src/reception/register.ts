import { sql } from 'kysely';
import { BY_NAME } from '../catalogue/by-name.ts';
import { may } from '../contract/access.ts';
import type { Course, Register } from '../contract/reception.ts';
import { hasPlace } from '../contract/rules/bill.ts';
import { isOnDay, marksOf, resourcesAt } from '../contract/rules/meetings.ts';
import type { Db } from '../platform/database/database.ts';
import { type Caller, within } from '../platform/http/access.ts';
import { found, Refusal } from '../platform/refusal.ts';
import { dayOf, localDateOf } from '../platform/zones.ts';
import { statusAt, unpaid } from '../seats/reads/booking-sql.ts';
import { hasSeveralMeetings, regularResourceIds, substitutionsOf } from '../seats/reads/slot-sql.ts';
import { readTimes } from '../seats/times.ts';
import { ATTENDEE_AND_OWNER, OWNER_NAME } from './people.ts';

/** In order of their start. The reception role gets those that meet today, and only today's meetings of them. */
export async function listCourses(
  db: Db,
  caller: Caller,
  which: { eventId: string } | { id: string },
  now: Date,
): Promise<Course[]> {
  const slots = await db
    .selectFrom('slots')
    .innerJoin('events', 'events.id', 'slots.eventId')
    .innerJoin('locations', 'locations.id', 'slots.locationId')
    .innerJoin('services', 'services.id', 'slots.serviceId')
    .select(['slots.id', 'teamId', 'slots.eventId', 'locationId', 'timeZone', 'times', 'capacity', 'taken'])
    .select(['locations.name as location', 'services.name as service'])
    .select([regularResourceIds().as('resourceIds'), substitutionsOf().as('substitutions')])
    .where(sql<boolean>`${hasSeveralMeetings()} AND NOT withdrawn`)
    .where('id' in which ? sql<boolean>`slots.id = ${which.id}` : sql<boolean>`slots.event_id = ${which.eventId}`)
    .where(within(caller, 'reception', { teamId: 'teamId', eventId: 'slots.eventId', locationId: 'locationId' }))
    .orderBy('startsAt')
    .orderBy('slots.id')
    .execute();
  const ids = slots.flatMap((slot) => [slot, ...(slot.substitutions ?? [])]).flatMap((staff) => staff.resourceIds);
  const resources = await db
    .selectFrom('resources')
    .select(['id', 'name'])
    .where(sql<boolean>`id = ANY (${[...new Set(ids)]})`)
    .orderBy('kind', 'desc')
    .orderBy(BY_NAME)
    .execute();
  const namesOf = (wanted: string[]): string[] =>
    resources.flatMap(({ id, name }) => (wanted.includes(id) ? name : []));

  return slots
    .map((slot) => {
      const today = dayOf(localDateOf(now, slot.timeZone), slot.timeZone);
      const todayOnly = !may(caller, 'readBookings', slot);
      const meetings = readTimes(slot.times).map((period, at) => {
        const own = resourcesAt(slot, +period.start);
        return { ...period, number: at + 1, resources: own === slot.resourceIds ? undefined : namesOf(own) };
      });
      const shown = meetings.filter((meeting) => !todayOnly || isOnDay(meeting, today));
      return {
        ...slot,
        resources: namesOf(slot.resourceIds),
        meetings: shown,
        meetingCount: meetings.length,
        todayOnly,
      };
    })
    .filter(({ meetings }) => meetings.length > 0);
}

/** Those with a place, and those who have left or changed group but were marked at one of these meetings. By name. */
export async function readRegister(db: Db, caller: Caller, slotId: string, now: Date): Promise<Register> {
  const [course] = await listCourses(db, caller, { id: slotId }, now);
  if (!course) {
    const courses = db.selectFrom('slots').select('id').where(hasSeveralMeetings()).where('withdrawn', '=', false);
    found(await courses.where('id', '=', slotId).executeTakeFirst());
    throw new Refusal('forbidden', { reason: 'today_only', detail: "Reception sees only today's meetings." });
  }
  type Row = Omit<Register['people'][number], 'marks'> &
    Parameters<typeof marksOf>[0] & {
      times: string;
      joinedAfter: Date | null;
    };
  const { rows } = await sql<Row>`
    SELECT bookings.id AS booking_id, ${statusAt(now)} AS status, ${unpaid()} > 0 AS unpaid, times, attendance, marks,
      slot_id <> ${slotId} AS moved, joined_after, people.name, ${OWNER_NAME} AS owner_name
    FROM bookings ${ATTENDEE_AND_OWNER}
    WHERE (slot_id = ${slotId} OR bookings.id = ANY (ARRAY(
        SELECT subject_id FROM journal WHERE kind = 'booking.moved' AND data ->> 'fromSlotId' = ${slotId})))
      AND (${statusAt(now)} IN ('confirmed', 'held') OR attendance IS NOT NULL)
    ORDER BY people.name COLLATE by_name, bookings.id`.execute(db);
  const people = rows.map((row) => {
    const own = readTimes(row.times);
    const marks = marksOf(row, own.length);
    const byStart = new Map(own.map(({ start }, at) => [+start, marks[at] ?? null]));
    const markAt = (start: Date): Register['people'][number]['marks'][number] => {
      const mark = byStart.get(+start);
      const wasMarked = mark === 'arrived' || mark === 'no_show';
      if (row.moved) return wasMarked && row.joinedAfter && start < row.joinedAfter ? mark : 'not_booked';
      const took = hasPlace(row) ? mark !== undefined : wasMarked;
      return took ? mark! : 'not_booked';
    };
    return { ...row, marks: course.meetings.map(({ start }) => markAt(start)) };
  });
  return { ...course, people: people.filter(({ marks }) => marks.some((mark) => mark !== 'not_booked')) };
}
