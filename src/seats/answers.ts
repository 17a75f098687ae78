import type { Booking, RecordedMoney } from '../contract/bookings.ts';
import type { WaitlistEntry } from '../contract/waitlist.ts';
import type { Outcome } from './rules/outcome.ts';

/** The end of the id, which is random. It only tells bookings apart in one day's list, and gives access to nothing. */
export function bookingCode(id: string): string {
  return id.slice(-8).toUpperCase();
}

/** An outcome in the API's terms. */
export function answerOf(eventId: string, { booking, entry, line }: Outcome): Booking | RecordedMoney | WaitlistEntry {
  if (entry) {
    const { fromAt, toAt, createdAt } = entry;
    return { ...entry, eventId, from: dateOf(fromAt), to: dateOf(toAt), createdAt: new Date(createdAt) };
  }
  const { id, slotId, personId, status, heldUntil, replacesBookingId, attendance, bill } = booking!;
  const answer = {
    id,
    eventId,
    slotId,
    personId,
    status,
    heldUntil: dateOf(heldUntil),
    code: bookingCode(id),
    replacesBookingId,
    attendance,
    bill,
  };
  return line ? { ...line, at: new Date(line.at), booking: answer } : answer;
}

function dateOf(instant: number | null): Date | null {
  return instant === null ? null : new Date(instant);
}
