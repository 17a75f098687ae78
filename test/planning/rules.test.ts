import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { expect, test } from 'vitest';
import { Pattern } from '../../src/contract/planning.ts';
import { instantOf } from '../../src/platform/zones.ts';
import { match } from '../../src/planning/rules/match.ts';
import { slotTimes } from '../../src/planning/rules/pattern.ts';
import { visitsOf } from '../../src/planning/rules/shift.ts';
import { overlap, overlapFinder } from '../../src/planning/rules/spans.ts';
import { WallClock, wallLabel } from '../../src/planning/rules/wall-clock.ts';

const berlin = new WallClock('Europe/Berlin');
const label = ({ start }) => wallLabel(berlin.read(start)).slice(5);

test('the quick wall clock agrees with the zone rules, around clock changes too', () => {
  const changes = fc.constantFrom(
    ['Europe/Berlin', '2027-03-28'],
    ['Europe/Berlin', '2027-10-31'],
    ['America/Santiago', '2027-09-05'],
    ['Australia/Lord_Howe', '2027-10-03'],
    ['Pacific/Auckland', '2027-04-04'],
    ['America/Adak', '2027-11-07'],
  );
  fc.assert(
    fc.property(changes, fc.integer({ min: -200, max: 200 }), ([zone, date], steps) => {
      const clock = new WallClock(zone);
      const wall = { date, minutes: steps * 30 };
      const instant = clock.instant(wall);
      expect(instant).toBe(
        instantOf(Temporal.PlainDateTime.from(date).add({ minutes: wall.minutes }), zone)?.getTime() ?? null,
      );
      if (instant !== null) expect(wallLabel(clock.read(instant))).toBe(wallLabel(wall));
    }),
    { seed: 1, numRuns: 600 },
  );
});

test.each([
  ['a remainder makes no slot', '2027-04-05', 9, 10, 25, ['04-05 09:00', '04-05 09:25']],
  ['midnight ends the day', '2027-04-05', 23, 0, 30, ['04-05 23:00', '04-05 23:30']],
  ['one visit may span midnight', '2027-04-05', 22, 2, 240, ['04-05 22:00']],
  ['so may a night shift', '2027-04-05', 22, 2, 120, ['04-05 22:00', '04-06 00:00']],
  ['but not one that looks like a slip', '2027-04-05', 13, 9, 60, 'ends_before_start'],
  ['midnight to midnight is the whole day', '2027-04-05', 0, 0, 720, ['04-05 00:00', '04-05 12:00']],
  ['an empty shift', '2027-04-05', 9, 9, 20, 'ends_before_start'],
  ['a short shift', '2027-04-05', 9, 10, 61, 'shorter_than_visit'],
  ['the skipped hour makes no slot', '2027-03-28', 1, 4, 60, ['03-28 01:00', '03-28 03:00']],
  ['a skipped start', '2027-03-28', 2, 4, 60, 'skipped_time'],
  ['a skipped end', '2027-03-28', 1, 2.5, 20, 'skipped_time'],
])('cutting a shift: %s', (_, date, from, to, minutes, expected) => {
  const visits = visitsOf({ date, from: from * 60, to: to * 60, minutes }, berlin);
  expect(visits.reason ?? visits.map(label)).toEqual(expected);
});

function generated(fields) {
  const ids = { locationId: crypto.randomUUID(), serviceId: crypto.randomUUID() };
  const usual = { firstDate: '2027-04-05', lastDate: '2027-04-05', from: '09:00', to: '10:00' };
  try {
    return slotTimes(Pattern.parse({ ...ids, ...usual, ...fields }), berlin).map((spans) =>
      spans.map(label).join(' + '),
    );
  } catch ({ details }) {
    return details.reason ?? details.fields[0].reason;
  }
}

test.each([
  [{ minutes: 20, gap: 15 }, ['04-05 09:00', '04-05 09:35']],
  [
    {
      to: '11:00',
      minutes: 25,
      breaks: [
        { from: '09:30', to: '10:30' },
        { from: '09:40', to: '09:50' },
      ],
    },
    ['04-05 09:00', '04-05 10:30'],
  ],
  [
    {
      breaks: [
        { from: '08:00', to: '09:30' },
        { from: '12:00', to: '13:00' },
      ],
    },
    ['04-05 09:30'],
  ],
  [{ lastDate: '2027-04-12', weekdays: [1, 7], exceptDates: ['2027-04-05'] }, ['04-11 09:00', '04-12 09:00']],
  [{ lastDate: '2027-04-06', minutes: 30, course: true }, ['04-05 09:00 + 04-06 09:00', '04-05 09:30 + 04-06 09:30']],
  [
    { from: '22:00', to: '02:00', minutes: 60, breaks: [{ from: '23:30', to: '01:00' }] },
    ['04-05 22:00', '04-06 01:00'],
  ],
  [
    { from: '22:00', to: '02:00', minutes: 60, breaks: [{ from: '00:00', to: '01:00' }] },
    ['04-05 22:00', '04-05 23:00', '04-06 01:00'],
  ],
  [{ to: '09:00', minutes: 720, overnight: true }, ['04-05 09:00', '04-05 21:00']],
  [
    { firstDate: '2027-03-28', lastDate: '2027-03-29', from: '00:00', to: '24:00', minutes: 1440 },
    ['03-28 00:00', '03-29 00:00'],
  ],
  [{ lastDate: '2027-04-04' }, 'before_first_date'],
  [{ lastDate: '2029-04-06' }, 'over_two_years'],
  [{ weekdays: [2] }, 'no_dates'],
  [{ to: '09:00' }, 'not_after_start'],
  [{ breaks: [{ from: '09:30', to: '09:10' }] }, 'not_after_start'],
  [{ minutes: 61 }, 'no_visit_fits'],
  [{ lastDate: '2028-04-05', minutes: 1 }, 'visits'],
  [{ lastDate: '2028-06-05', course: true }, 'meetings'],
])('the pattern %j gives %j', (fields, expected) => {
  expect(generated(fields)).toEqual(expected);
});

test('a busy time is found as a plain search finds it', () => {
  const busy = [0, 10, 15, 40].map((start) => ({ start, end: start + 5 }));
  const isBusy = overlapFinder(busy.toReversed());
  for (let start = -8; start < 50; start++) {
    const span = { start, end: start + 5 };
    expect(isBusy(span)).toBe(busy.some((other) => overlap(span, other)));
  }
});

test("a file's slot is paired with the one in its room, and with one in force before a withdrawn one", () => {
  const stored = [
    { id: 'a', room: 1, withdrawn: false },
    { id: 'b', room: 1, withdrawn: true },
    { id: 'c', room: 2, withdrawn: false },
  ];
  const paired = (...rooms) =>
    match(
      rooms.map((room) => ({ room })),
      stored,
      ({ room }) => room,
    ).pairs.map(([, { id }]) => id);
  expect([paired(1), paired(2, 1), paired(3, 2)]).toEqual([['a'], ['c', 'a'], ['a', 'c']]);
});
