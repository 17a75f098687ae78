import { sql } from 'kysely';
import type { Addressee } from '../people/mailbox.ts';
import type { Db } from '../platform/database/database.ts';
import { newId } from '../platform/ids.ts';
import { record } from '../platform/journal.ts';
import type { Channel } from './channel.ts';
import type { Notice } from './schema.ts';

export type Draft = Pick<Notice, 'personId' | 'eventId' | 'slotId' | 'kind' | 'mustTell' | 'read' | 'createdAt'> &
  Partial<Omit<Notice, 'id'>> & { entryId?: string };

type Queued = Pick<Notice, 'id' | 'personId' | 'mustTell'> & Partial<Pick<Notice, 'bookingId' | 'waitingId'>>;

/** News that cannot wait, such as an offer, is queued as if it were this much older, ahead of a rush's receipts. */
const HEAD_START_MS = 3_600_000;

/** Stores notices in the order given, and queues each on every channel. */
export async function post(tx: Db, channels: readonly Channel[], drafts: readonly Draft[], now: Date): Promise<void> {
  if (drafts.length === 0) return;
  const ids = drafts.map(newId).sort();
  const notices = drafts.map((draft, index) => ({ id: ids[index]!, ...draft }));
  await sql`
    INSERT INTO notices (id, person_id, event_id, slot_id, booking_id, kind, status, revision, due_at,
      former_slot_id, former_booking_id, message_id, waiting_id, must_tell, read, created_at)
    SELECT * FROM json_to_recordset(${JSON.stringify(notices)}) AS notice (
      id uuid, "personId" uuid, "eventId" uuid, "slotId" uuid, "bookingId" uuid, kind text, status text, revision integer,
      "dueAt" timestamptz, "formerSlotId" uuid, "formerBookingId" uuid, "messageId" uuid, "waitingId" uuid,
      "mustTell" boolean, read boolean, "createdAt" timestamptz)`.execute(tx);
  await enqueue(tx, channels, notices, now);
}

/** Who has no address is found out here and not at sending, so that an outage or a backlog does not delay their call. */
export async function enqueue(
  tx: Db,
  channels: readonly Channel[],
  notices: readonly Queued[],
  now: Date,
): Promise<void> {
  const addressees = channels.length > 0 ? await addresseesOf(tx, notices) : [];
  for (const channel of channels) {
    const addresses = await channel.addressesOf(tx, addressees);
    const deliveries = notices.map(({ id, mustTell }, index) =>
      addresses[index]
        ? { id, state: 'queued', at: new Date(now.getTime() - (mustTell ? HEAD_START_MS : 0)) }
        : { id, state: 'no_address' },
    );
    await sql`
      INSERT INTO notice_deliveries (notice_id, state, next_attempt_at, channel)
      SELECT *, ${channel.name}::text FROM json_to_recordset(${JSON.stringify(deliveries)}) AS delivery (id uuid, state text, at timestamptz)
      ON CONFLICT (notice_id, channel) DO UPDATE
      SET state = excluded.state, next_attempt_at = excluded.next_attempt_at, attempts = 0, error = NULL,
        resends = notice_deliveries.resends + (notice_deliveries.state <> 'queued')::int`.execute(tx);
  }
  await askForCalls(
    tx,
    notices.filter((notice) => notice.mustTell).map((notice) => notice.id),
    now,
  );
}

/** Each notice's person, with the address they typed into its booking or waitlist entry. */
export async function addresseesOf(db: Db, notices: readonly Queued[]): Promise<Addressee[]> {
  const ids = (key: 'bookingId' | 'waitingId'): string[] => notices.flatMap((notice) => notice[key] ?? []);
  const { rows } = await sql<{ id: string; email: string | null }>`
    SELECT id, email FROM bookings WHERE id = ANY (${ids('bookingId')}::uuid[])
    UNION ALL
    SELECT id, email FROM waitlist_entries WHERE id = ANY (${ids('waitingId')}::uuid[])`.execute(db);
  const typed = new Map(rows.map(({ id, email }) => [id, email]));
  return notices.map(({ personId, bookingId, waitingId }) => ({
    personId,
    typed: typed.get(bookingId ?? waitingId ?? ''),
  }));
}

/** Journals, once each, those of these notices that had to be told and that no channel has taken or still may. */
export async function askForCalls(tx: Db, noticeIds: readonly string[], now: Date): Promise<void> {
  if (noticeIds.length === 0) return;
  // Two channels may fail at the same moment. Whichever gets this lock second sees what the first saved.
  await sql`SELECT FROM notices WHERE id = ANY (${noticeIds}::uuid[]) AND must_tell ORDER BY id FOR UPDATE`.execute(tx);
  const { rows } = await sql<Pick<Notice, 'kind' | 'eventId' | 'personId' | 'bookingId'> & { teamId: string | null }>`
    UPDATE notices n SET must_tell = false
    FROM events e, bookings b
    WHERE n.id = ANY (${noticeIds}::uuid[]) AND n.must_tell AND e.id = n.event_id AND b.id = n.booking_id AND NOT b.erased
      AND (upper(b.times) > ${now} OR n.kind = 'message')
      AND NOT EXISTS (SELECT FROM notice_deliveries WHERE notice_id = n.id AND state IN ('queued', 'sent', 'outdated'))
    RETURNING n.kind, n.event_id, n.person_id, n.booking_id, e.team_id`.execute(tx);
  if (rows.length === 0) return;
  await record(
    tx,
    { actorId: null, now },
    rows.map(({ kind, bookingId, ...ids }) => ({
      kind: 'notice.undeliverable',
      ...ids,
      subjectId: bookingId,
      data: { kind },
    })),
  );
}
