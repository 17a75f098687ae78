import { sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import type { Outline } from '../../contract/planning.ts';
import type { Db } from '../../platform/database/database.ts';
import type { Planner } from '../planner.ts';
import { scheduleStamp } from '../stored-slots.ts';

const EVENTS_KEPT = 20;

/**
 * What has slots with what, and on which dates: enough for filters that offer only related things. Every planning
 * screen asks for it and it joins the whole event, so it is kept until the schedule changes.
 */
export function outlineReader(db: Db): (planner: Planner) => Promise<Outline> {
  const kept = new LRUCache<string, Outline & { stamp: string }>({ max: EVENTS_KEPT });
  return async ({ eventId, mayPlan }) => {
    const stamp = await scheduleStamp(db, eventId);
    let outline = kept.get(eventId);
    if (outline?.stamp !== stamp) kept.set(eventId, (outline = { ...(await wholeOutline(db, eventId)), stamp }));
    const mine = ({ locationId }: { locationId: string }): boolean => mayPlan(locationId);
    return { days: outline.days.filter(mine), links: outline.links.filter(mine) };
  };
}

async function wholeOutline(db: Db, eventId: string): Promise<Outline> {
  const [days, links] = await Promise.all([
    sql<Outline['days'][number]>`
      SELECT location_id, array_agg(local_date::text ORDER BY local_date) AS dates
      FROM (SELECT DISTINCT location_id, local_date FROM slots WHERE event_id = ${eventId}) AS days
      GROUP BY location_id`.execute(db),
    sql<Outline['links'][number]>`
      SELECT location_id, service_id, array_remove(array_agg(resource_id::text), NULL) AS resource_ids
      FROM (
        SELECT DISTINCT location_id, service_id, resource_id
        FROM slots LEFT JOIN slot_resources ON slot_id = slots.id WHERE event_id = ${eventId}
      ) AS links
      GROUP BY location_id, service_id`.execute(db),
  ]);
  return { days: days.rows, links: links.rows };
}
