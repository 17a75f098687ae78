import { type RawBuilder, sql } from 'kysely';
import type { EventWithData, GivenConsent } from '../contract/privacy.ts';
import type { Database, Db } from '../platform/database/database.ts';
import { type Act, record } from '../platform/journal.ts';
import { found } from '../platform/refusal.ts';
import { TRACES_AND_SIGN_UPS } from './erase.ts';

export async function listConsents(db: Db, personId: string): Promise<GivenConsent[]> {
  const { rows } = await sql<GivenConsent>`
    SELECT v.event_id, e.title AS event_title, c.consent_version_id, v.text, c.given_at, c.withdrawn_at,
      CASE WHEN c.recorded_by IS NULL THEN 'online' ELSE 'paper' END AS how
    FROM consents c JOIN consent_versions v ON v.id = c.consent_version_id JOIN events e ON e.id = v.event_id
    WHERE c.person_id = ${personId} ORDER BY c.given_at DESC, v.id DESC`.execute(db);
  return rows;
}

/** Where the person has something that they can erase, the latest event first. */
export async function listEventsWithData(db: Db, personId: string): Promise<EventWithData[]> {
  const { rows } = await sql<EventWithData>`
    SELECT id AS event_id, title AS event_title FROM events
    WHERE id IN (SELECT event_id FROM ${TRACES_AND_SIGN_UPS} AS traces WHERE person_id = ${personId} AND NOT withdrawn)
    ORDER BY id DESC`.execute(db);
  return rows;
}

/** Everything kept about a person. Managers' notes are left to an administrator's copy, who can read them first. */
export function exportPersonalData(
  database: Database,
  act: Act,
  personId: string,
  { withNotes = false } = {},
): Promise<object> {
  return database.transaction(async (tx) => {
    const rowsOf = async (query: RawBuilder<unknown>): Promise<unknown[]> => (await query.execute(tx)).rows;
    const [person] = await rowsOf(sql`
      SELECT p.id, p.kind, p.name, p.personnel_number, p.email, p.phone, d.path AS department, w.name AS workplace,
        p.language, p.created_at
      FROM people p LEFT JOIN departments d ON d.id = p.department_id LEFT JOIN workplaces w ON w.id = p.workplace_id
      WHERE p.id = ${personId} AND p.erased_at IS NULL`);
    const data: Record<string, unknown> = {
      exportedAt: act.now,
      person: found(person),
      consents: await listConsents(tx, personId),
    };
    for (const [name, query] of Object.entries(partsOf(personId, withNotes))) data[name] = await rowsOf(query);
    await record(tx, act, { kind: 'person.exported', personId, subjectId: personId });
    return data;
  });
}

function partsOf(id: string, withNotes: boolean): Record<string, RawBuilder<unknown>> {
  return {
    bookings: sql`
      SELECT b.id, e.title AS event, v.name AS service, l.name AS location, s.starts_at, s.ends_at, b.status, b.held_until,
        b.attendance, b.phone, b.email, b.comment, ${answersOf('b')}, b.currency, b.price_minor, b.discount_minor,
        b.discount_reason, b.created_at
      FROM bookings b JOIN events e ON e.id = b.event_id JOIN slots s ON s.id = b.slot_id
        JOIN services v ON v.id = s.service_id JOIN locations l ON l.id = s.location_id
      WHERE b.person_id = ${id} ORDER BY b.id`,
    waitlist: sql`
      SELECT e.title AS event, v.name AS service, w.from_at, w.to_at, w.status, w.phone, w.email, w.comment,
        ${answersOf('w')}, w.created_at
      FROM waitlist_entries w JOIN events e ON e.id = w.event_id JOIN services v ON v.id = w.service_id
      WHERE w.person_id = ${id} ORDER BY w.id`,
    payments: sql`
      SELECT l.booking_id, l.kind, l.amount_minor, l.currency, l.method, l.at
      FROM ledger l JOIN bookings b ON b.id = l.booking_id WHERE b.person_id = ${id} ORDER BY l.id`,
    receipts: sql`
      SELECT a.booking_id, a.receipt_to AS sent_to, a.created_at
      FROM payment_attempts a JOIN bookings b ON b.id = a.booking_id
      WHERE b.person_id = ${id} AND a.receipt_to IS NOT NULL ORDER BY a.id`,
    notices: sql`
      SELECT n.kind, n.booking_id, m.subject, m.text, n.created_at
      FROM notices n LEFT JOIN messages m ON m.id = n.message_id WHERE n.person_id = ${id} ORDER BY n.id`,
    calls: sql`
      SELECT t.booking_id, t.kind, h.what, h.at ${withNotes ? sql`, h.text` : sql``}
      FROM tasks t JOIN task_history h ON h.task_id = t.id WHERE t.person_key = ${id} ORDER BY h.position`,
    roles: sql`SELECT role, team_id, event_id, location_id FROM roles WHERE person_id = ${id}`,
    identities: sql`SELECT issuer, subject FROM identities WHERE person_id = ${id}`,
    sessions: sql`SELECT method, created_at, expires_at FROM sessions WHERE person_id = ${id} ORDER BY created_at`,
  };
}

/** With each question's words, since its id means nothing to the reader. */
function answersOf(table: string): RawBuilder<unknown> {
  return sql`(
    SELECT json_agg(json_build_object('question', coalesce(question->>'label', key), 'answer', given.value))
    FROM jsonb_each(nullif(${sql.ref(`${table}.answers`)}, 'null')) AS given
      LEFT JOIN jsonb_array_elements(e.questions) AS question ON question->>'id' = key
  ) AS answers`;
}
