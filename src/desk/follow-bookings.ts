import { type RawBuilder, sql } from 'kysely';
import type { BookingStatus } from '../contract/bookings.ts';
import type { Language } from '../contract/common.ts';
import type { BookingFacts, SeatJournal } from '../contract/seat-journal.ts';
import type { Db } from '../platform/database/database.ts';
import type { JournalEntry, Follower } from '../platform/journal.ts';
import type { Platform } from '../platform/platform.ts';
import { FOLLOWER, MOVED_TO_FREE, rememberHolds } from './own-holds.ts';
import { TaskSet, type Subject } from './rules/task-set.ts';
import { groupNameOf, type NoteStyle } from './rules/note.ts';
import { applyOwedBack, applyStatus, applyUntold, closeHold } from './rules/own-bookings.ts';
import { saveTasks } from './save-tasks.ts';

type Facts = Partial<BookingFacts> & { was?: BookingStatus };

interface OwnBooking {
  id: string;
  personId: string;
  slotId: string;
  priceMinor: number;
  currency: string | null;
  paidInFull: boolean;
  free: boolean;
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
        .where(about([...bookings.values()]))
        .orderBy('id')
        .forUpdate()
        .execute();
      const taskSet = new TaskSet(tasks, clock.now());
      for (const entry of entries) {
        const booking = bookings.get(`${entry.subjectId} ${slotOf(entry)}`);
        taskSet.evidence = { entry: entry.kind };
        if (booking) applyEntry(taskSet, entry, booking, settings.DEFAULT_LANGUAGE);
      }
      await saveTasks(tx, taskSet);
    },
  };
}

/** A rush of free bookings costs one statement a batch: it concerns the desk only where there is a task already. */
async function concerningDesk(tx: Db, entries: JournalEntry[]): Promise<JournalEntry[]> {
  const tasks = await tx
    .selectFrom('tasks')
    .select(['holdId', 'personKey'])
    .where(about(entries.map(({ subjectId, personId }) => ({ id: subjectId, personId }))))
    .execute();
  const known = new Set<string | null>(tasks.flatMap((task) => [task.holdId, task.personKey]));
  return entries.filter(({ kind, subjectId, personId, data }) => {
    if (!kind.startsWith('booking.') || data?.status === 'held') known.add(subjectId).add(personId);
    return known.has(subjectId) || known.has(personId);
  });
}

/** Tasks of these bookings or of their people. Both are needed, since erasure gives a booking to a stand-in. */
function about(bookings: { id: string | null; personId: string | null }[]): RawBuilder<boolean> {
  const [ids, personIds] = [bookings.map(({ id }) => id), bookings.map(({ personId }) => personId)];
  return sql`source_id IS NULL AND (hold_id = ANY (${ids}) OR person_key = ANY (${personIds}))`;
}

/** Each booking with the slot that the entry speaks of, which it may have left since. */
async function loadBookings(tx: Db, entries: JournalEntry[]): Promise<Map<string, OwnBooking>> {
  const { rows } = await sql<OwnBooking & { named: string | null }>`
    SELECT b.id, wanted.slot_id AS named, b.person_id, s.id AS slot_id, b.price_minor, b.currency,
      b.paid_minor >= b.price_minor - b.discount_minor AS paid_in_full, ${MOVED_TO_FREE} AS free, b.erased,
      v.name AS service_name, s.starts_at, l.time_zone
    FROM unnest(${entries.map((entry) => entry.subjectId)}::uuid[], ${entries.map(slotOf)}::uuid[]) AS wanted (id, slot_id)
      JOIN bookings b ON b.id = wanted.id
      JOIN slots s ON s.id = coalesce((SELECT id FROM slots WHERE id = wanted.slot_id), b.slot_id)
      JOIN services v ON v.id = s.service_id
      JOIN locations l ON l.id = s.location_id`.execute(tx);
  return new Map(rows.map((row) => [`${row.id} ${row.named}`, row]));
}

function slotOf(entry: JournalEntry): string | null {
  return entry.kind.startsWith('booking.') ? (entry.data as Facts).slotId! : null;
}

function applyEntry(taskSet: TaskSet, { kind, data, at }: JournalEntry, booking: OwnBooking, language: Language): void {
  const style: NoteStyle = { language, timeZone: booking.timeZone };
  const subject = subjectOf(booking);
  if (kind === 'payment.owed_back') {
    const { amountMinor, strayMinor } = data as SeatJournal['payment.owed_back'];
    applyOwedBack(taskSet, { ...subject, amountMinor }, strayMinor, style);
  } else if (kind === 'payment.recorded') {
    // Late money that found no place confirms nothing, but its payer must not be asked to pay.
    if (booking.paidInFull) closeHold(taskSet, booking.id, 'paid');
  } else if (kind === 'notice.undeliverable') {
    const notice = typeof data?.kind === 'string' ? data.kind : undefined;
    if (!booking.erased) applyUntold(taskSet, { ...subject, untilAt: booking.startsAt }, notice, style);
  } else {
    const { status, was, heldUntil } = data as Facts;
    const untilAt = heldUntil ? new Date(heldUntil) : at;
    if (status === 'confirmed' && booking.free) closeHold(taskSet, booking.id, 'cancelled');
    applyStatus(taskSet, { ...subject, untilAt }, { status: status!, was }, style);
  }
  // There is nobody to ring. Only money owed back is still a manager's business.
  if (booking.erased) closeHold(taskSet, booking.id, 'cancelled');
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
