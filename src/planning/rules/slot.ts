import type { Staffed } from '../../contract/rules/meetings.ts';
import type { Span } from './spans.ts';

export interface SlotShape extends Staffed {
  locationId: string;
  serviceId: string;
  /** One, or every meeting of a course, in order. */
  spans: Span[];
  capacity: number;
}

export interface StoredSlot extends SlotShape {
  id: string;
  localDate: string;
  taken: number;
  withdrawn: boolean;
  imported: boolean;
  /** It was imported as part of a night shift of the day before `localDate`. */
  afterMidnight: boolean;
  version: number;
}

export function startOf(slot: Pick<SlotShape, 'spans'>): number {
  return slot.spans[0]!.start;
}

export function endOf(slot: Pick<SlotShape, 'spans'>): number {
  return slot.spans.at(-1)!.end;
}

/** It has not begun, or it is a course with a meeting that has not. */
export function isComing(slot: Pick<SlotShape, 'spans'>, now: number): boolean {
  return slot.spans.at(-1)!.start > now;
}

/** From the first start to the last end. */
export function reachOf(slots: Iterable<Pick<SlotShape, 'spans'>>): Span {
  const reach = { start: Infinity, end: 0 };
  for (const slot of slots) {
    reach.start = Math.min(reach.start, startOf(slot));
    reach.end = Math.max(reach.end, endOf(slot));
  }
  return { start: Math.min(reach.start, reach.end), end: reach.end };
}
