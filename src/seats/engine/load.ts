import type { Person, Snapshot } from '../rules/model.ts';
import { asJson, BOOKING, ELSEWHERE, ENTRY, LEDGER, LOCATION, SERVICE, SLOT } from './columns.ts';
import type { Locks } from './locks.ts';
import { pipeline } from './pipeline.ts';
import { type Client, idList, LIVE, statement } from './statement.ts';
import type { LoadPlan } from './load-plan.ts';

const PEOPLE = `
  SELECT id, kind, team_id AS "teamId", active, workplace_id AS "workplaceId",
    coalesce((SELECT to_json(lineage) FROM departments WHERE id = department_id), '[]') AS "departmentIds",
    CASE WHEN kind <> 'member' THEN coalesce(phone, id::text) END AS holder
  FROM people WHERE id = ANY ($1) ORDER BY id`;

type Rows = Pick<Snapshot, 'bookings' | 'elsewhere' | 'entries' | 'slots' | 'locations' | 'services' | 'ledger'>;

// Money may have gone to any of a person's bookings, so with the ledger ($8) come those that have ended too.
// Elsewhere, one that ended before any of these slots starts cannot be in the way, unless slots are being moved ($9).
const ROWS = statement<Rows>(
  'load',
  `WITH theirs AS MATERIALIZED (
    SELECT * FROM bookings WHERE person_id = ANY ($2) AND (${LIVE} OR id = ANY ($3) OR $8) IS TRUE
  ), wishes AS MATERIALIZED (
    SELECT * FROM waitlist_entries
    WHERE person_id = ANY ($2) AND (event_id = $1 AND (status IN ('waiting', 'offered') OR id = ANY ($4))) IS TRUE
  ), places AS MATERIALIZED (
    SELECT * FROM slots
    WHERE id = ANY ($5::uuid[] || ARRAY(SELECT slot_id FROM theirs WHERE event_id = $1)) AND (event_id = $1) IS TRUE
  )
  SELECT
    ${asJson(BOOKING, 'theirs WHERE event_id = $1 ORDER BY id')} AS bookings,
    ${asJson(
      ELSEWHERE,
      `theirs WHERE event_id <> $1 AND ${LIVE} AND replaces_booking_id IS NULL
        AND ($9 OR upper(times) > (SELECT min(starts_at) FROM places))`,
    )} AS elsewhere,
    ${asJson(ENTRY, 'wishes')} AS entries,
    ${asJson(SLOT, 'places')} AS slots,
    ${asJson(
      LOCATION,
      'locations WHERE id = ANY ($6::uuid[] || ARRAY(SELECT location_id FROM places)) AND (event_id = $1) IS TRUE',
    )} AS locations,
    ${asJson(
      SERVICE,
      'services WHERE id = ANY ($7::uuid[] || ARRAY(SELECT service_id FROM places)) AND (event_id = $1) IS TRUE',
    )} AS services,
    ${asJson(LEDGER, 'ledger WHERE $8 AND booking_id = ANY (ARRAY(SELECT id FROM theirs))')} AS ledger`,
);

const HOLDS = statement<Snapshot['holds'][number]>(
  'holds',
  `SELECT bookings.id, coalesce(people.phone, people.id::text) AS holder
  FROM (SELECT * FROM people WHERE phone = ANY ($1) UNION SELECT * FROM people WHERE id = ANY ($2)) AS people
    JOIN bookings ON bookings.person_id = people.id
    JOIN events ON events.id = bookings.event_id
  WHERE (people.kind <> 'member' AND bookings.status = 'held' AND held_until > $3
    AND events.team_id IS NOT DISTINCT FROM $4) IS TRUE`,
);

export type Loaded = Rows & Pick<Snapshot, 'people'>;

/** Locks the people, and only then reads their affairs: a statement sees what was committed when it began. */
export async function load(client: Client, locks: Locks, eventId: string, loadPlan: LoadPlan): Promise<Loaded> {
  const lists = [
    loadPlan.people,
    loadPlan.bookings,
    loadPlan.entries,
    loadPlan.slots,
    loadPlan.locations,
    loadPlan.freeSlotsOf,
  ].map(idList);
  const [people, [rows]] = await pipeline(client, () => [
    statement<Person>('people', `${PEOPLE} ${locks.people}`)(client, lists[0]),
    ROWS(client, eventId, ...lists, loadPlan.ledger, loadPlan.bookingsOf.size > 0),
  ]);
  return { ...rows!, people };
}

/** Only outsiders at a price have their holds counted, so other turns spend nothing on this. */
export async function loadHolds(
  client: Client,
  locks: Locks,
  teamId: string | null,
  { people, services }: Loaded,
  now: Date,
): Promise<Snapshot['holds']> {
  const holders = people.flatMap((person) => person.holder ?? []);
  if (holders.length === 0 || !services.some((service) => service.priceMinor)) return [];
  await locks.holders(client, holders);
  return HOLDS(client, holders, idList(people.map((person) => person.id)), now, teamId);
}
