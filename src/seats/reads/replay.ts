import { sql } from 'kysely';
import { z } from 'zod';
import { Booking, RecordedMoney } from '../../contract/bookings.ts';
import { WaitlistEntry } from '../../contract/waitlist.ts';
import type { Db } from '../../platform/database/database.ts';
import { found } from '../../platform/refusal.ts';
import { answerOf } from '../answers.ts';
import type { Outcome } from '../rules/outcome.ts';
import { bookingsById } from './bookings.ts';
import { listEntries } from './waitlist.ts';

/**
 * The first answer again. An outcome stored by an earlier version may lack what today's answer needs; then only its
 * ids are trusted, and the things are shown as they stand.
 */
export async function answerAgain(
  db: Db,
  eventId: string,
  outcome: Outcome,
  now: Date,
): Promise<Booking | RecordedMoney | WaitlistEntry> {
  const { booking, entry, line } = outcome;
  const first = answerOf(eventId, outcome);
  const schema: z.ZodType = entry ? WaitlistEntry : line ? RecordedMoney : Booking;
  if (z.safeEncode(schema, first).success) return first;

  if (entry) return found((await listEntries(db, sql`entry.id = ${entry.id}`, { limit: 1 }, now)).items[0]);
  const current = found((await bookingsById(db, [booking!.id], now))[0]);
  if (!line) return current;
  const recorded = await db.selectFrom('ledger').selectAll().where('id', '=', line.id).executeTakeFirstOrThrow();
  return { ...recorded, booking: current };
}
