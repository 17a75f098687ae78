import { Refused } from './commands.ts';
import type { Booking, EventRules, Slot } from './model.ts';

/** Whether the event takes bookings at all just now. */
export function whyEventShut(event: EventRules, now: number): Refused | undefined {
  if (event.status === 'draft') return new Refused('not_open');
  if (event.status === 'archived' || (event.closesAt !== null && now >= event.closesAt)) return new Refused('closed');
  return event.opensAt === null ? undefined : notBefore(event.opensAt, now);
}

/** Whether a person could book this slot just now, room and their own affairs aside. */
export function whySlotShut(event: EventRules, slot: Slot, now: number): Refused | undefined {
  return (
    whySlotGone(slot, slot.startsAt, now) ??
    whyEventShut(event, now) ??
    (event.opensBefore === null ? undefined : notBefore(slot.startsAt - event.opensBefore, now))
  );
}

/** The part that binds staff too. `until` is the slot's start or, for a walk-in, its end. */
export function whySlotGone(slot: Slot, until: number, now: number): Refused | undefined {
  if (slot.withdrawn) return new Refused('slot_withdrawn');
  return now >= until ? new Refused('too_late', { reason: 'started' }) : undefined;
}

/** Whether a person may still give up a confirmed place in this slot. */
export function whyUnchangeable(event: EventRules, slot: Slot, now: number): Refused | undefined {
  if (now >= slot.startsAt) return new Refused('too_late', { reason: 'started' });
  return now > slot.startsAt - (event.cancelCutoff ?? 0) ? new Refused('too_late', { reason: 'cutoff' }) : undefined;
}

/** Whether the visit, or a course's first meeting, is past calling off: it is over, or under way with its person there. */
export function hasTakenPlace({ times, attendance }: Pick<Booking, 'times' | 'attendance'>, now: number): boolean {
  const [start, end] = times[0]!;
  return now >= end || (now >= start && attendance === 'arrived');
}

/**
 * Whether the organiser must ask before giving this booking another start. Someone who is told of a later time too
 * late only waits, while someone told of an earlier one misses it. Someone who has arrived may not be able to stay.
 */
export function needsAgreement(event: EventRules, booking: Booking, startsAt: number, now: number): boolean {
  return booking.attendance === 'arrived' || (startsAt < booking.times[0]![0] && startsAt - now < event.minNotice);
}

/** A hold ends with the slot's start; one made for a walk-in after the start, with the slot's end. */
export function holdDeadline(wanted: number, slot: Slot, now: number): number {
  return Math.min(wanted, slot.startsAt > now ? slot.startsAt : slot.endsAt);
}

export function offerDeadline(wanted: number, event: EventRules, slot: Slot): number {
  return Math.min(wanted, slot.startsAt, event.closesAt ?? Infinity);
}

function notBefore(opensAt: number, now: number): Refused | undefined {
  return now < opensAt ? new Refused('not_open', { opensAt: new Date(opensAt).toISOString() }) : undefined;
}
