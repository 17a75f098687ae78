import { localDate, secondsOf } from '../formats.ts';
import type { Booking, Event, Slot } from '../shapes.ts';

// These only decide what to show. The server decides who gets a place.

export type Phase = 'not_open' | 'open' | 'closed' | 'over';

/** The last zone's day ends twelve hours after UTC's. */
const DAY_ENDS_EVERYWHERE_MS = 36 * 3_600_000;

export function phaseOf(event: Pick<Event, 'opensAt' | 'closesAt' | 'lastDate'>, now: number): Phase {
  if (event.lastDate && now >= Date.parse(event.lastDate) + DAY_ENDS_EVERYWHERE_MS) return 'over';
  if (event.closesAt && now >= Date.parse(event.closesAt)) return 'closed';
  return event.opensAt && now < Date.parse(event.opensAt) ? 'not_open' : 'open';
}

/** When this slot can first be booked; 0 when nothing holds it back. */
export function opensAt(event: Pick<Event, 'opensAt' | 'opensBefore'>, slot: Pick<Slot, 'start'>): number {
  const own = event.opensBefore ? Date.parse(slot.start) - secondsOf(event.opensBefore) * 1000 : 0;
  return Math.max(own, event.opensAt ? Date.parse(event.opensAt) : 0);
}

/** A hold or an offer is over at its deadline, whether or not the page has heard so. */
export function statusOf({ status, heldUntil }: Pick<Booking, 'status' | 'heldUntil'>, now: number): Booking['status'] {
  const waits = status === 'held' || status === 'offered';
  return waits && heldUntil && Date.parse(heldUntil) <= now ? 'expired' : status;
}

export function isLive(booking: Pick<Booking, 'status' | 'heldUntil'>, now: number): boolean {
  return !['cancelled', 'expired'].includes(statusOf(booking, now));
}

export type SlotState = { kind: 'free' | 'full' } | { kind: 'mine' | 'overlap'; booking: Booking };

/** How a slot stands for a person with these live bookings. One being moved is not in its own way. */
export function slotStateOf(slot: Slot, mine: readonly Booking[], movingId?: string): SlotState {
  const own = mine.find(({ slotId }) => slotId === slot.id);
  if (own) return { kind: 'mine', booking: own };
  if (slot.free <= 0) return { kind: 'full' };
  const times = slot.dates ?? [slot];
  // An offer is left to the server, since booking may replace it. Instants in UTC compare as text.
  const clash = mine.find(
    ({ id, status, dates }) =>
      id !== movingId &&
      status !== 'offered' &&
      dates.some((taken) => times.some(({ start, end }) => start < taken.end && taken.start < end)),
  );
  return clash ? { kind: 'overlap', booking: clash } : { kind: 'free' };
}

/** The slots closest in time to one that was lost, in the order of the day. */
export function nearest<Timed extends { start: string }>(
  slots: readonly Timed[],
  to: string,
  howMany: number,
): Timed[] {
  const distance = ({ start }: Timed): number => Math.abs(Date.parse(start) - Date.parse(to));
  return slots
    .toSorted((one, other) => distance(one) - distance(other))
    .slice(0, howMany)
    .sort((one, other) => Date.parse(one.start) - Date.parse(other.start));
}

/** By the location's calendar date, in the order given. */
export function byDay<Timed extends { start: string }>(slots: readonly Timed[], zone: string): Map<string, Timed[]> {
  const days = new Map<string, Timed[]>();
  for (const slot of slots) {
    const day = localDate(slot.start, zone);
    if (!days.get(day)?.push(slot)) days.set(day, [slot]);
  }
  return days;
}

/** What the address names, or else the only thing open to this person: a step with one option is skipped. */
export function chosen<Option extends { id: string; ineligible: string | null }>(
  all: readonly Option[],
  offered: readonly Option[],
  id: string | undefined,
): Option | undefined {
  const open = offered.filter(({ ineligible }) => !ineligible);
  return all.find((option) => option.id === id) ?? (open.length === 1 ? open[0] : undefined);
}
