import { billOf } from './bill.ts';
import type { Bill } from '../../contract/bookings.ts';
import type { WorkingState } from './working-state.ts';
import type { Refused, Verdict } from './commands.ts';
import type { Booking, WaitlistEntry, LedgerLine, Typed } from './model.ts';

/** What a command answers with. It is stored under the command's key, so it holds nothing that a person typed. */
export interface Outcome {
  booking?: Pick<
    Booking,
    'id' | 'slotId' | 'personId' | 'status' | 'heldUntil' | 'replacesBookingId' | 'attendance'
  > & {
    bill: Bill | null;
  };
  entry?: Omit<WaitlistEntry, keyof Typed>;
  line?: LedgerLine;
  /** It was read back from under its key. */
  replayed?: true;
}

export function outcomeOf(state: WorkingState, { bookingId, entryId, ledgerId }: Exclude<Verdict, Refused>): Outcome {
  const outcome: Outcome = {};
  if (bookingId) {
    const booking = state.bookings.get(bookingId);
    const { id, slotId, personId, status, heldUntil, replacesBookingId, attendance } = booking;
    outcome.booking = { id, slotId, personId, status, heldUntil, replacesBookingId, attendance, bill: billOf(booking) };
  }
  if (entryId) {
    const { consentVersionId, phone, email, comment, answers, ...entry } = state.entries.get(entryId);
    outcome.entry = entry;
  }
  if (ledgerId) outcome.line = state.ledger.get(ledgerId);
  return outcome;
}
