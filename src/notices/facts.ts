import { type RawBuilder, sql } from 'kysely';
import type { BookingStatus } from '../contract/bookings.ts';
import type { Language } from '../contract/common.ts';
import type { Period } from '../contract/slots.ts';
import type { Db } from '../platform/database/database.ts';
import type { CurrentFacts } from './rules/outdated.ts';
import type { Notice } from './schema.ts';

/** A slot, as a person needs to know it. */
export interface Visit {
  eventTitle: string;
  sensitive: boolean;
  service: string;
  preparation: string;
  location: string;
  address: string;
  timeZone: string;
  specialists: string[];
  rooms: string[];
  dates: Period[];
  free: number;
  withdrawnReason: string | null;
}

export interface BookingNow {
  id: string;
  slotId: string;
  status: BookingStatus;
  heldUntil: Date | null;
  currency: string | null;
  dueMinor: number;
  paidInTest: boolean;
  revision: number;
  /** Its calendar entry, and what to add to a revision to get that entry's SEQUENCE. */
  uid: string;
  sequenceBase: number;
  updatedAt: Date;
}

export interface Facts {
  notice: Notice;
  language: Language | null;
  visit: Visit;
  formerVisit: Visit | undefined;
  booking: BookingNow | null;
  formerBooking: BookingNow | undefined;
  stillWaiting: boolean;
  message: { subject: string; text: string } | undefined;
}

/** What these notices speak of, by notice id. One is left out when its slot is gone or its data has been erased. */
export async function factsOf(db: Db, notices: readonly Notice[]): Promise<Map<string, Facts>> {
  const ids = (...keys: (keyof Notice & `${string}Id`)[]): string[] =>
    notices.flatMap((notice) => keys.flatMap((key) => notice[key] ?? []));
  const visits = await visitsOf(db, ids('slotId', 'formerSlotId'));
  const bookings = await bookingsWhere(db, sql`b.id = ANY (${ids('bookingId', 'formerBookingId')}::uuid[])`);
  const { rows: people } = await sql<{ id: string; language: Language | null }>`
    SELECT id, language FROM people WHERE id = ANY (${ids('personId')}::uuid[]) AND erased_at IS NULL`.execute(db);
  const messageIds = ids('messageId');
  const messages =
    messageIds.length > 0 ? await db.selectFrom('messages').selectAll().where('id', 'in', messageIds).execute() : [];

  const waitingIds = ids('waitingId');
  const waiting =
    waitingIds.length > 0
      ? await db
          .selectFrom('waitlistEntries')
          .select('id')
          .where('id', 'in', waitingIds)
          .where('status', '=', 'waiting')
          .execute()
      : [];

  const facts = new Map<string, Facts>();
  for (const notice of notices) {
    const person = people.find(({ id }) => id === notice.personId);
    const visit = visits.get(notice.slotId);
    const booking = notice.bookingId === null ? null : bookings.find(({ id }) => id === notice.bookingId);
    if (!person || !visit || booking === undefined) continue;
    facts.set(notice.id, {
      notice,
      language: person.language,
      visit,
      formerVisit: visits.get(notice.formerSlotId ?? ''),
      booking,
      formerBooking: bookings.find(({ id }) => id === notice.formerBookingId),
      stillWaiting: waiting.some(({ id }) => id === notice.waitingId),
      message: messages.find(({ id }) => id === notice.messageId),
    });
  }
  return facts;
}

export function standingOf({ notice, visit, booking, stillWaiting }: Facts): CurrentFacts {
  return { ...notice, dates: visit.dates, free: visit.free, booking, stillWaiting };
}

export async function visitsOf(db: Db, slotIds: readonly string[]): Promise<Map<string, Visit>> {
  const names = (kind: string): RawBuilder<string[]> => sql`ARRAY (
    SELECT r.name FROM slot_resources JOIN resources r ON r.id = resource_id WHERE slot_id = s.id AND r.kind = ${kind} ORDER BY 1)`;
  const { rows } = await sql<Omit<Visit, 'dates'> & { id: string; starts: Date[]; ends: Date[] }>`
    SELECT s.id, e.title AS event_title, e.sensitive, v.name AS service, v.preparation,
      l.name AS location, l.address, l.time_zone,
      ${names('specialist')} AS specialists, ${names('room')} AS rooms,
      ARRAY (SELECT lower(t) FROM unnest(s.times) t) AS starts, ARRAY (SELECT upper(t) FROM unnest(s.times) t) AS ends,
      CASE WHEN s.withdrawn THEN 0 ELSE s.capacity - s.taken END AS free, s.withdrawn_reason
    FROM slots s
    JOIN events e ON e.id = s.event_id JOIN services v ON v.id = s.service_id JOIN locations l ON l.id = s.location_id
    WHERE s.id = ANY (${slotIds}::uuid[])`.execute(db);
  return new Map(
    rows.map(({ id, starts, ends, ...visit }) => [
      id,
      { ...visit, dates: starts.map((start, index) => ({ start, end: ends[index]! })) },
    ]),
  );
}

export async function bookingsWhere(db: Db, condition: RawBuilder<unknown>): Promise<BookingNow[]> {
  const { rows } = await sql<BookingNow>`
    SELECT b.id, b.slot_id, b.status, b.held_until, b.currency, b.revision, b.updated_at,
      greatest(0, b.price_minor - b.discount_minor - b.paid_minor) AS due_minor, b.paid_in_test,
      coalesce(inherited.uid, b.id) AS uid, coalesce(inherited.sequence_base, 0) AS sequence_base
    FROM bookings b LEFT JOIN inherited_invitations inherited ON inherited.booking_id = b.id
    WHERE ${condition} AND NOT b.erased`.execute(db);
  return rows;
}
