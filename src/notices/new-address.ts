import { sql } from 'kysely';
import type { BookingFacts } from '../contract/seat-journal.ts';
import type { Db } from '../platform/database/database.ts';
import type { JournalEntry } from '../platform/journal.ts';
import type { Followed } from './history.ts';
import { placesOf } from './places.ts';

/** A draft for each coming booking that the location had when its address changed, as the booking stood then. */
export async function draftsForNewAddress(tx: Db, entry: JournalEntry): Promise<Followed[]> {
  const { seq, at, eventId, subjectId: locationId, data } = entry;
  if (!data?.was) return [];
  const { rows } = await sql<{ bookingId: string; personId: string; facts: BookingFacts }>`
    SELECT b.id AS booking_id, b.owner_id AS person_id, stood.facts
    FROM (
      SELECT DISTINCT ON (subject_id) subject_id, data AS facts FROM journal
      WHERE event_id = ${eventId} AND seq < ${seq} AND kind ^@ 'booking.' ORDER BY subject_id, seq DESC
    ) AS stood
    JOIN bookings b ON b.id = stood.subject_id AND NOT b.erased
    JOIN slots s ON s.id = (facts ->> 'slotId')::uuid
    WHERE s.location_id = ${locationId} AND s.ends_at > ${at} AND facts ->> 'status' IN ('offered', 'held', 'confirmed')
    ORDER BY s.starts_at, b.id`.execute(tx);
  const places = await placesOf(
    tx,
    rows.map(({ bookingId }) => bookingId),
  );
  return rows.map(({ facts: { slotId, status, revision, heldUntil }, ...ids }) => ({
    ...ids,
    place: places.get(ids.bookingId),
    seq,
    kind: 'changed',
    eventId: eventId!,
    slotId,
    formerSlotId: slotId,
    status,
    revision,
    dueAt: heldUntil ? new Date(heldUntil) : null,
    newAddress: true,
    mustTell: true,
    read: false,
    createdAt: at,
  }));
}
