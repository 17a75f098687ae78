import { sql } from 'kysely';
import { type BookingExportQuery, MAX_EXPORT_ROWS } from '../contract/reports.ts';
import type { Db } from '../platform/database/database.ts';
import type { Caller } from '../platform/http/access.ts';
import { type Act, record } from '../platform/journal.ts';
import type { Platform } from '../platform/platform.ts';
import { found, Refusal } from '../platform/refusal.ts';
import type { Cell, Spreadsheet } from '../platform/spreadsheets/write.ts';
import { matching } from '../seats/reads/booking-filter.ts';
import { bookingsById } from '../seats/reads/bookings.ts';
import { bookingColumns, type ExportedBooking } from './booking-columns.ts';
import { inBulk } from './in-bulk.ts';
import { select } from './selection.ts';
import { WORDS } from './words.ts';

/** Each is a short statement, so the embedded database's one connection goes back to bookings in between. */
const ROWS_PER_READ = 500;

export async function exportBookings(
  { database, db, settings }: Platform,
  caller: Caller,
  act: Act,
  eventId: string,
  query: BookingExportQuery,
): Promise<Spreadsheet> {
  const { format, language = settings.DEFAULT_LANGUAGE } = query;
  const { slots, teamId } = await select(db, caller, eventId, query);
  const { questions } = found(
    await db.selectFrom('events').select('questions').where('id', '=', eventId).executeTakeFirst(),
  );
  const chosen = await inBulk(database, (tx) =>
    tx
      .selectFrom('bookings')
      .innerJoin('slots', 'slots.id', 'bookings.slotId')
      .leftJoin('people', 'people.id', 'bookings.personId')
      .select([
        'bookings.id',
        sql<boolean>`currency IS NOT NULL`.as('priced'),
        sql<boolean | null>`answers - ${questions.map(({ id }) => id)}::text[] <> '{}'`.as('answersOthers'),
      ])
      .where('bookings.eventId', '=', eventId)
      .where(slots)
      .where(matching(query, act.now))
      .orderBy('slots.startsAt')
      .orderBy('bookings.id')
      .limit(MAX_EXPORT_ROWS + 1)
      .execute(),
  );
  if (chosen.length > MAX_EXPORT_ROWS) {
    const detail = `An export has at most ${MAX_EXPORT_ROWS} rows. Narrow it with a filter.`;
    throw new Refusal('too_large', { limit: MAX_EXPORT_ROWS, detail });
  }

  const words = WORDS[language];
  const columns = bookingColumns(words, questions, {
    money: chosen.some(({ priced }) => priced),
    formerQuestions: chosen.some(({ answersOthers }) => answersOthers),
  });
  const rows: Cell[][] = [];
  for (let from = 0; from < chosen.length; from += ROWS_PER_READ) {
    const ids = chosen.slice(from, from + ROWS_PER_READ).map(({ id }) => id);
    for (const booking of await read(db, ids, act.now)) rows.push(columns.map(([, cell]) => cell(booking)));
  }
  const data = { format, rows: rows.length };
  await record(db, act, { kind: 'bookings.exported', teamId, eventId, subjectId: eventId, data });
  const headings = columns.map(([heading]) => heading);
  return { format, language, sheets: [{ name: words.table.bookings, headings, rows }] };
}

async function read(db: Db, ids: string[], now: Date): Promise<ExportedBooking[]> {
  const bookings = await bookingsById(db, ids, now);
  const people = await db
    .selectFrom('people')
    .leftJoin('departments', 'departments.id', 'departmentId')
    .leftJoin('workplaces', 'workplaces.id', 'workplaceId')
    .select(['people.id', 'email', 'departments.path as department', 'workplaces.name as workplace'])
    .where(sql<boolean>`people.id = ANY (${bookings.flatMap(({ person, personId }) => (person ? personId : []))})`)
    .execute();
  const roster = new Map(people.map((person) => [person.id, person]));
  return bookings.map((booking) => ({ ...booking, roster: roster.get(booking.personId) }));
}
