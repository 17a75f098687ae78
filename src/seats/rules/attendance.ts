import type { Mark } from '../../contract/bookings.ts';
import { hasPlace } from '../../contract/rules/bill.ts';
import { marked, marksOf, nearestMeeting } from '../../contract/rules/meetings.ts';
import { type Attend, Refused, type Skip, type Verdict, wrongField, wrongState } from './commands.ts';
import type { Booking } from './model.ts';
import type { WorkingState } from './working-state.ts';

/** Someone who said that they would miss a meeting is no no-show at it, though they may come after all. */
export function attend(state: WorkingState, { bookingId, attendance, start, onlyStarts }: Attend): Verdict {
  const booking = state.bookings.get(bookingId);
  if (!hasPlace(booking)) return wrongState(booking.status);
  const allowed = booking.times.filter(([starts]) => onlyStarts?.includes(starts) ?? true);
  const meant = start ?? allowed[nearestMeeting(allowed, state.now)]?.[0];
  const index = booking.times.findIndex(([starts]) => starts === meant);
  if (index < 0 && start !== undefined) return noSuchMeeting();
  if (!allowed.some(([starts]) => starts === meant)) return new Refused('forbidden', { reason: 'today_only' });

  const was = markAt(booking, index);
  if (was !== attendance && (was !== 'skipped' || attendance === 'arrived')) {
    const facts = { attendance, start: new Date(meant!).toISOString() };
    state.putBooking(withMark(booking, index, attendance), 'booking.attendance', facts);
  }
  return { bookingId };
}

export function skip(state: WorkingState, { bookingId, start, skipped, staff }: Skip): Verdict {
  const booking = state.bookings.get(bookingId);
  if (!hasPlace(booking)) return wrongState(booking.status);
  if (state.slots.get(booking.slotId).times.length === 1) return wrongState('not_a_course');
  const index = booking.times.findIndex(([starts]) => starts === start);
  if (index < 0) return noSuchMeeting();
  const was = markAt(booking, index);
  if ((was === 'skipped') === skipped) return { bookingId };
  if (!staff && start <= state.now) return new Refused('too_late', { reason: 'started' });
  if (was === 'arrived') return wrongState('arrived');

  const facts = { skipped, start: new Date(start).toISOString() };
  state.putBooking(withMark(booking, index, skipped ? 'skipped' : null), 'booking.skipped', facts);
  return { bookingId };
}

function markAt(booking: Booking, index: number): Mark | null {
  return marksOf(booking, booking.times.length)[index] ?? null;
}

function withMark(booking: Booking, index: number, mark: Mark | null): Booking {
  return { ...booking, ...marked(marksOf(booking, booking.times.length).with(index, mark)) };
}

function noSuchMeeting(): Refused {
  return wrongField('start', "Must be the start of one of the booking's meetings", 'invalid_value');
}
