import type { Aftermath } from '../contract/planning.ts';
import type { ScheduleResult } from '../seats/index.ts';
import type { Planner } from './planner.ts';
import { meetingOf } from './rules/meetings.ts';

export function fatesOf(planner: Planner, { effects }: ScheduleResult): Aftermath['people'] {
  return effects.map(({ bookingId, fate, from, to }) => {
    // Of a course, the first meeting that is new.
    const [start, end] = to?.times.find(([start]) => !from.times.some(([was]) => was === start)) ?? to?.times[0] ?? [];
    return { bookingId, fate, to: to && meetingOf({ start: start!, end: end! }, planner.clockAt(to)) };
  });
}
