import type { EventRules, Snapshot } from '../rules/model.ts';
import type { Outcome } from '../rules/outcome.ts';
import { asJson, EVENT } from './columns.ts';
import { type Client, idList, LIVE, statement } from './statement.ts';
import type { LoadPlan } from './load-plan.ts';

export interface StoredOutcome {
  key: string;
  fingerprint: string | null;
  outcome: Outcome;
}

export interface EventReading extends Pick<Snapshot, 'event' | 'ranks' | 'wholeQueue'> {
  stored: StoredOutcome[];
}

// Each subquery has one index that can serve it. Where the event's own index could too, `IS TRUE` hides the
// condition from the planner, whose plan is kept from the time when the tables were empty.
const READ_EVENT = statement<{
  events: EventRules[];
  anyoneWaiting: boolean;
  first: number;
  last: number;
  bookings: [orderId: string, slotId: string, ownerId: string][] | null;
  entryOwners: string[];
  stored: StoredOutcome[] | null;
}>(
  'readEvent',
  `SELECT
    ${asJson(EVENT, 'events WHERE id = $1')} AS events,
    EXISTS (SELECT FROM waitlist_entries WHERE event_id = $1 AND status = 'waiting') AS "anyoneWaiting",
    coalesce((SELECT rank FROM waitlist_entries WHERE event_id = $1 ORDER BY rank LIMIT 1), 0) AS first,
    coalesce((SELECT rank FROM waitlist_entries WHERE event_id = $1 ORDER BY rank DESC LIMIT 1), 0) AS last,
    (SELECT json_agg(ARRAY[order_id, slot_id, owner_id]) FROM (
      SELECT * FROM bookings WHERE id = ANY ($3)
      UNION ALL SELECT * FROM bookings WHERE slot_id = ANY ($4) AND ${LIVE}
      UNION ALL SELECT * FROM bookings WHERE status IN ('offered', 'held') AND held_until <= $2
      UNION ALL SELECT * FROM bookings
        WHERE $7 AND status = 'offered' AND held_until > (SELECT closes_at FROM events WHERE id = $1)
    ) AS involved WHERE (event_id = $1) IS TRUE) AS bookings,
    ARRAY(SELECT person_id FROM waitlist_entries WHERE id = ANY ($5) AND (event_id = $1) IS TRUE) AS "entryOwners",
    (SELECT json_agg(stored) FROM (
      SELECT key, fingerprint, outcome::json FROM command_outcomes WHERE key = ANY ($6)
    ) AS stored) AS stored`,
);

/** Reads the event's rules and earlier outcomes, and adds to `loadPlan` whoever the commands and the clock involve. */
export async function readEvent(
  client: Client,
  eventId: string,
  loadPlan: LoadPlan,
  keys: readonly string[],
  now: Date,
): Promise<EventReading | undefined> {
  const lists = [loadPlan.bookings, loadPlan.bookingsOf, loadPlan.entries, keys].map(idList);
  const [row] = await READ_EVENT(client, eventId, now, ...lists, loadPlan.everyService);
  const event = row?.events[0];
  if (!event) return undefined;
  for (const [orderId, slotId, ownerId] of row.bookings ?? []) {
    loadPlan.orders.add(orderId);
    loadPlan.slots.add(slotId);
    loadPlan.people.add(ownerId);
  }
  for (const personId of row.entryOwners) loadPlan.people.add(personId);
  return {
    event,
    ranks: { first: row.first, last: row.last },
    wholeQueue: !row.anyoneWaiting,
    stored: row.stored ?? [],
  };
}

const FREE_SLOTS = statement<{ serviceId: string; slotIds: string[] }>(
  'free slots',
  `SELECT id AS "serviceId", ARRAY(
    SELECT id FROM slots
    WHERE service_id = services.id AND starts_at > CASE late_join WHEN 'none' THEN $2::timestamptz ELSE '-infinity' END
      AND ends_at > $2 AND taken < capacity AND NOT withdrawn
  ) AS "slotIds"
  FROM services
  WHERE event_id = $1 AND (id = ANY ($3) OR (($5 OR id = ANY ($4))
    AND EXISTS (SELECT FROM waitlist_entries WHERE service_id = services.id AND status = 'waiting')))`,
);

// One queue for all the slots of a service at a location: the first entries whose range holds any of their starts.
// A slot that this turn shifts ($4) still has its old start here, so any range may come to hold it.
const QUEUES = statement<{ slotIds: string[]; heads: [rank: number, personId: string][] | null }>(
  'queues',
  `SELECT "slotIds", (
    SELECT json_agg(json_build_array(rank, person_id) ORDER BY rank) FROM (
      SELECT rank, person_id FROM waitlist_entries
      WHERE service_id = place.service_id AND status = 'waiting'
        AND (location_id IS NULL OR location_id = place.location_id) AND tstzrange(from_at, to_at) && place.starts
      ORDER BY rank LIMIT $3
    ) AS head
  ) AS heads
  FROM (
    SELECT service_id, location_id, array_agg(id) AS "slotIds",
      range_agg(CASE WHEN id = ANY ($4) THEN '(,)' ELSE tstzrange(starts_at, starts_at, '[]') END) AS starts
    FROM slots WHERE id = ANY ($2) AND (event_id = $1) IS TRUE GROUP BY service_id, location_id
  ) AS place`,
);

export type Candidates = Pick<Snapshot, 'queueReadTo' | 'searchedServices'>;

/** Picks a bounded set of waitlist candidates for the slots in play, and adds them to `loadPlan`. */
export async function findCandidates(
  client: Client,
  { event, wholeQueue }: EventReading,
  loadPlan: LoadPlan,
  now: Date,
): Promise<Candidates> {
  const searchedServices = new Set(loadPlan.freeSlotsOf);
  const queueReadTo = new Map<string, number>();
  if (loadPlan.freeSlotsOf.size > 0 || (!wholeQueue && (loadPlan.everyService || loadPlan.awaitedSlotsOf.size > 0))) {
    const lists = [loadPlan.freeSlotsOf, loadPlan.awaitedSlotsOf].map(idList);
    for (const { serviceId, slotIds } of await FREE_SLOTS(client, event.id, now, ...lists, loadPlan.everyService)) {
      searchedServices.add(serviceId);
      for (const id of slotIds) loadPlan.slots.add(id);
    }
  } else if (wholeQueue) {
    return { queueReadTo, searchedServices };
  }

  const queues = await QUEUES(client, event.id, idList(loadPlan.slots), loadPlan.queueLength, idList(loadPlan.shifted));
  for (const { slotIds, heads } of queues) {
    const readTo = heads?.length === loadPlan.queueLength ? heads.at(-1)![0] : Infinity;
    for (const id of slotIds) queueReadTo.set(id, readTo);
    for (const [, personId] of heads ?? []) loadPlan.people.add(personId);
  }
  return { queueReadTo, searchedServices };
}
