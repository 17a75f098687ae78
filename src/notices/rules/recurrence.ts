import type { Period } from '../../contract/slots.ts';

const DAY_MS = 86_400_000;
const WEEKDAYS = ['SU', 'MO', 'TU', 'WE', 'TH', 'FR', 'SA'];

export interface Recurrence {
  /** An RRULE, then an EXDATE for each of its days that has no meeting. */
  lines: string[];
  /** Meetings that are `special`, or not at the time or of the length that the rule gives, each with the start that it replaces. */
  exceptions: (Period & { recurrenceId: Date })[];
}

/**
 * A course as a weekly rule in UTC, which is the only kind of series that Outlook opens. Each meeting takes the
 * rule's nearest day; a second one on the same day takes the next.
 */
export function recurrenceOf(dates: readonly Period[], special: readonly number[] = []): Recurrence {
  const first = dates[0]!;
  const onDay = (day: number): Date => new Date(first.start.getTime() + day * DAY_MS);
  const lengthOf = ({ start, end }: Period): number => end.getTime() - start.getTime();
  const meetings = new Map<number, Period>();
  let lastDay = -1;
  for (const meeting of dates) {
    lastDay = Math.max(lastDay + 1, Math.round((meeting.start.getTime() - first.start.getTime()) / DAY_MS));
    meetings.set(lastDay, meeting);
  }
  const weekdays = new Set([...meetings.keys()].map((day) => onDay(day).getUTCDay()));
  const days = Array.from({ length: lastDay + 1 }, (_, day) => day).filter((day) =>
    weekdays.has(onDay(day).getUTCDay()),
  );
  const byDay = WEEKDAYS.filter((_, weekday) => weekdays.has(weekday)).join();
  const skipped = days.filter((day) => !meetings.has(day));
  return {
    lines: [
      `RRULE:FREQ=WEEKLY;COUNT=${days.length};BYDAY=${byDay}`,
      ...skipped.map(
        (day) =>
          `EXDATE:${onDay(day)
            .toISOString()
            .replace(/[-:]|\.\d+/g, '')}`,
      ),
    ],
    exceptions: [...meetings]
      .filter(
        ([day, meeting]) =>
          special.includes(meeting.start.getTime()) ||
          meeting.start.getTime() !== onDay(day).getTime() ||
          lengthOf(meeting) !== lengthOf(first),
      )
      .map(([day, meeting]) => ({ ...meeting, recurrenceId: onDay(day) })),
  };
}
