import { sql } from 'kysely';
import { resourcesOfTeam } from '../../catalogue/resources.ts';
import type { Resource } from '../../contract/catalogue.ts';
import type { Absence, Impact } from '../../contract/planning.ts';
import type { Db } from '../../platform/database/database.ts';
import { type Caller, within } from '../../platform/http/access.ts';
import { fold } from '../../platform/search-text.ts';
import { readTimes, writeTimes } from '../../seats/times.ts';
import type { HitSlot } from '../call-off.ts';
import { type Planner, plannerOf, shown } from '../planner.ts';
import { awayFinder, spanAway } from '../rules/absence.ts';
import { meetingOf } from '../rules/meetings.ts';
import { wallClocks } from '../rules/wall-clock.ts';
import { absentResource, affectedBookings, affectedSlots } from './affected.ts';
import { teamAbsences } from './noted.ts';

/** Who is affected when a specialist or a room is away, and who could stand in. */
export async function readImpact(
  db: Db,
  caller: Caller,
  eventId: string,
  absence: Absence,
  now: Date,
): Promise<Impact> {
  const planner = await plannerOf(db, caller, eventId);
  const resource = await absentResource(db, planner, absence);
  const slots = await affectedSlots(db, planner, absence, now);
  return {
    slots: slots.map((slot) => ({ ...shown(planner, slot), first: meetingOf(slot.hit[0]!, planner.clockAt(slot)) })),
    people: await affectedBookings(db, slots, now),
    substituteIds: await substitutes(db, planner, resource, slots),
    otherEvents: await otherEvents(db, caller, eventId, absence, now),
  };
}

async function substitutes(db: Db, planner: Planner, absent: Resource, slots: readonly HitSlot[]): Promise<string[]> {
  if (slots.length === 0) return [];
  const times = writeTimes(slots.flatMap(({ hit }) => hit.map(({ start, end }) => [start, end] as const)));
  const free = await resourcesOfTeam(db, planner.teamId)
    .where('kind', '=', absent.kind)
    // OFFSET keeps it to one look in the index for each, in place of a scan of everybody's times.
    .where(
      sql<boolean>`NOT EXISTS (SELECT FROM slot_resources WHERE resource_id = resources.id AND busy && ${times}::tstzmultirange OFFSET 0)`,
    )
    .execute();
  const place = fold(absent.locationName ?? '');
  const isAway = awayFinder(await teamAbsences(db, planner));
  return free
    .filter(({ locationName }) => !locationName || fold(locationName) === place)
    .filter(({ id }) => !slots.some((slot) => slot.hit.some((span) => isAway(id, span, planner.clockAt(slot)))))
    .map(({ id }) => id);
}

/** A sick doctor is away from the team's other events too. */
async function otherEvents(
  db: Db,
  caller: Caller,
  eventId: string,
  absence: Absence,
  now: Date,
): Promise<Impact['otherEvents']> {
  const places = await db
    .selectFrom('slotResources')
    .innerJoin('slots', 'slots.id', 'slotId')
    .innerJoin('locations', 'locations.id', 'slots.locationId')
    .innerJoin('events', 'events.id', 'slots.eventId')
    .select(['events.id', 'title', 'timeZone', sql<string>`range_agg(busy)::text`.as('busy')])
    .where('resourceId', '=', absence.resourceId)
    .where('events.id', '<>', eventId)
    .where('endsAt', '>', now)
    .where(within(caller, 'schedule', { teamId: 'events.teamId', eventId: 'events.id', locationId: 'locations.id' }))
    .groupBy(['events.id', 'timeZone'])
    .execute();
  const clockOf = wallClocks();
  const hit = places.filter(({ timeZone, busy }) => {
    const away = spanAway(absence, clockOf(timeZone));
    return readTimes(busy).some(({ start, end }) => start.getTime() < away.end && end.getTime() > away.start);
  });
  return [...new Map(hit.map(({ id, title }) => [id, { id, title }])).values()];
}
