import type { Attendance, Mark } from '../bookings.ts';

/**
 * How a booking keeps its marks. `attendance` is that of the latest meeting marked. `marks` has one for each meeting,
 * and is null when that says no more than `attendance` does, which then belongs to the first.
 */
export interface Marked {
  attendance: Attendance | null;
  marks: readonly (Mark | null)[] | null;
}

export function marksOf({ attendance, marks }: Marked, meetings: number): (Mark | null)[] {
  return Array.from({ length: meetings }, (_, index) => (marks ?? [attendance])[index] ?? null);
}

export function marked(marks: readonly (Mark | null)[]): Marked {
  const attendance = marks.findLast((mark) => mark === 'arrived' || mark === 'no_show') ?? null;
  const plain = marks.every((mark, index) => mark === (index === 0 ? attendance : null));
  return { attendance, marks: plain ? null : marks };
}

/** The index of the meeting under way, or else of the one that ended or starts nearest to now. */
export function nearestMeeting(meetings: readonly (readonly [start: number, end: number])[], now: number): number {
  const distances = meetings.map(([start, end]) => Math.max(start - now, now - end, 0));
  return distances.indexOf(Math.min(...distances));
}

/** A meeting that spans midnight is on both days. */
export function isOnDay({ start, end }: { start: Date; end: Date }, day: { from: Date; to: Date }): boolean {
  return start < day.to && end > day.from;
}

/** Everyone and everything that one meeting has, in place of its course's regular resources. */
export interface Substitution {
  /** The meeting's, in milliseconds. */
  start: number;
  resourceIds: string[];
}

export interface Staffed {
  resourceIds: string[];
  substitutions?: readonly Substitution[] | null;
}

export function resourcesAt({ resourceIds, substitutions }: Staffed, start: number): string[] {
  return substitutions?.find((own) => own.start === start)?.resourceIds ?? resourceIds;
}

export function sameResources(some: readonly string[], others: readonly string[]): boolean {
  return some.every((id) => others.includes(id)) && others.every((id) => some.includes(id));
}
