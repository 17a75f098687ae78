import fc from 'fast-check';
import { expect, test } from 'vitest';
import { invitationFor } from '../../src/notices/calendar.ts';
import { readCalendar } from './steps.ts';

const MINUTE = 60_000;
const period = (start, minutes = 60) => ({
  start: new Date(start),
  end: new Date(new Date(start).getTime() + minutes * MINUTE),
});

async function invitationTo(dates) {
  const entry = {
    uid: 'one',
    sequence: 0,
    stamp: new Date(0),
    status: 'confirmed',
    visit: { eventTitle: 'Yoga', dates },
  };
  return (await invitationFor(entry, { name: '', address: 'club@example.com' }, 'anna@example.com', '')).content;
}

test('a course is a weekly rule, less a holiday, with an exception where the clocks have changed', async () => {
  const days = ['03-16T17', '03-18T17', '03-23T17', '03-30T16'];
  const invitation = await invitationTo(days.map((day) => period(`2027-${day}:00:00Z`)));
  expect(invitation.match(/^(RRULE|RDATE|EXDATE|RECURRENCE-ID).*/gm)).toEqual([
    'RRULE:FREQ=WEEKLY;COUNT=5;BYDAY=TU,TH',
    'EXDATE:20270325T170000Z',
    'RECURRENCE-ID:20270330T170000Z',
  ]);
});

test('whatever the meetings, a calendar reads back exactly those', async () => {
  const gap = fc.oneof(fc.constantFrom(1440, 2880, 10_080, 10_020), fc.integer({ min: 121, max: 40_000 }));
  const meetings = fc.array(fc.tuple(gap, fc.constantFrom(60, 60, 120)), { minLength: 2, maxLength: 12 });
  const readsBack = fc.asyncProperty(meetings, async (steps) => {
    let start = Date.parse('2027-04-05T00:00:00Z');
    const dates = steps.map(([gap, minutes]) => period((start += gap * MINUTE), minutes));
    const written = dates.map(({ start, end }) => `${start.toISOString()}/${end.toISOString()}`.replaceAll('.000', ''));
    expect(readCalendar(await invitationTo(dates)).entries).toMatchObject([{ times: written }]);
  });
  await fc.assert(readsBack, { seed: 12, numRuns: 100 });
});
