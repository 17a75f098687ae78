import { type Expression, type RawBuilder, sql } from 'kysely';
import type { BookingStatus } from '../../contract/bookings.ts';
import { statusAt } from './booking-sql.ts';

/** How a course's booking counts at a meeting with this mark: a pupil who leaves keeps the lessons they were marked at. */
export function statusAtLesson(now: Date, mark: Expression<unknown>): RawBuilder<BookingStatus> {
  return sql`CASE WHEN ${statusAt(now)} IN ('cancelled', 'expired') AND ${mark} IN ('arrived', 'no_show')
    THEN 'confirmed' ELSE ${statusAt(now)} END`;
}
