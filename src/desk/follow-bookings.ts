import { sql } from 'kysely';
import type { BookingStatus } from '../contract/bookings.ts';
import type { Language } from '../contract/common.ts';
import type { BookingFacts, SeatJournal } from '../contract/seat-journal.ts';
import type { Db } from '../platform/database/database.ts';
import type { Entry, Follower } from '../platform/journal.ts';
import type { Platform } from '../platform/platform.ts';
import { FOLLOWER, rememberHolds } from './own-holds.ts';
import { Board, type Subject } from './rules/board.ts';
import { groupNameOf, type NoteStyle } from './rules/note.ts';
import { applyOwedBack, applyStatus, applyUntold, closeHold } from './rules/own-bookings.ts';
import { saveBoard } from './save-board.ts';

type Facts = Partial<BookingFacts> & { was?: BookingStatus };

interface OwnBooking {
  id: string;
  personId: string;
  slotId: string;
  priceMinor: number;
  currency: string | null;
  paidInFull: boolean;
  erased: boolean;
  serviceName: string;
  startsAt: Date;
  timeZone: string;
}

/** Keeps the tasks about our own bookings in step with the journal. */
export function bookingFollower({ clock, settings }: Platform): Follower {
  return {
    name: FOLLOWER,
    kinds: ['booking.', 'payment.recorded', 'payment.owed_back', 'notice.undeliverable'],
    async handle(tx, batch) {
      const entries = await concerningDesk(tx, batch);
      if (entries.length === 0) return;
      await rememberHolds(tx, entries);
      const bookings = await loadBookings(tx, entries);
      const tasks = await tx
        .selectFrom('tasks')
        .selectAll()
        .where(sql<boolean>`person_key = ANY (${[...bookings.values()].map((booking) => booking.personId)})`)
        .orderBy('id')
        .forUpdate()
        .execute();
      const board = new Board(tasks, clock.now());
      for (const entry of entries) {
        const booking = bookings.get(`${entry.subjectId} ${slotOf(entry)}`);
        board.evidence = { entry: entry.kind };
        if (booking) applyEntry(board, entry, booking, settings.DEFAULT_LANGUAGE);
      }
      await saveBoard(tx, board);
    },
  };
}

/** A rush of free bookings costs one statement a batch: it concerns the desk only where its person has a task. */
async function concerningDesk(tx: Db, entries: Entry[]): Promise<Entry[]> {
  const known = await tx
    .selectFrom('tasks')
    .select('personKey')
    .where(sql<boolean>`person_key = ANY (${entries.map((entry) => entry.personId)})`)
    .execute();
  const people = new Set<string | null>(known.map((task) => task.personKey));
  return entries.filter(({ kind, personId, data }) => {
    if (!kind.startsWith('booking.') || data?.status === 'held') people.add(personId);
    return people.has(personId);
  });
}

/** Each booking with the slot that the entry speaks of, which it may have left since. */
async function loadBookings(tx: Db, entries: Entry[]): Promise<Map<string, OwnBooking>> {
  const { rows } = await sql<OwnBooking & { named: string | null }>`
    SELECT b.id, wanted.slot_id AS named, b.person_id, s.id AS slot_id, b.price_minor, b.currency,
      b.paid_minor >= b.price_minor - b.discount_minor AS paid_in_full, b.erased,
      v.name AS service_name, s.starts_at, l.time_zone
    FROM unnest(${entries.map((entry) => entry.subjectId)}::uuid[], ${entries.map(slotOf)}::uuid[]) AS wanted (id, slot_id)
      JOIN bookings b ON b.id = wanted.id
      JOIN slots s ON s.id = coalesce((SELECT id FROM slots WHERE id = wanted.slot_id), b.slot_id)
      JOIN services v ON v.id = s.service_id
      JOIN locations l ON l.id = s.location_id`.execute(tx);
  return new Map(rows.map((row) => [`${row.id} ${row.named}`, row]));
}

function slotOf(entry: Entry): string | null {
  return entry.kind.startsWith('booking.') ? (entry.data as Facts).slotId! : null;
}

function applyEntry(board: Board, { kind, data, at }: Entry, booking: OwnBooking, language: Language): void {
  const style: NoteStyle = { language, timeZone: booking.timeZone };
  const subject = subjectOf(booking);
  if (kind === 'payment.owed_back') {
    const { amountMinor, strayMinor } = data as SeatJournal['payment.owed_back'];
    applyOwedBack(board, { ...subject, amountMinor }, strayMinor, style);
  } else if (kind === 'payment.recorded') {
    // Late money that found no place confirms nothing, but its payer must not be asked to pay.
    if (booking.paidInFull) closeHold(board, booking.id, 'paid');
  } else if (kind === 'notice.undeliverable') {
    const notice = typeof data?.kind === 'string' ? data.kind : undefined;
    if (!booking.erased) applyUntold(board, { ...subject, untilAt: booking.startsAt }, notice, style);
  } else {
    const { status, was, heldUntil } = data as Facts;
    const untilAt = heldUntil ? new Date(heldUntil) : at;
    applyStatus(board, { ...subject, untilAt }, { status: status!, was }, style);
    if (booking.erased) closeHold(board, booking.id, 'cancelled');
  }
}

function subjectOf(booking: OwnBooking): Subject {
  return {
    sourceId: null,
    bookingId: booking.id,
    holdId: booking.id,
    personKey: booking.personId,
    personRef: null,
    personName: null,
    searchName: null,
    phone: null,
    groupId: booking.slotId,
    groupName: groupNameOf(booking),
    amountMinor: booking.priceMinor,
    currency: booking.currency,
    untilAt: null,
  };
}
