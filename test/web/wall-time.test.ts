import { Temporal } from 'temporal-polyfill';
import { expect, test } from 'vitest';
import { instantAt, startOfDay, wallTime } from '../../web/ui/wall-time.ts';

test.each([
  ['2027-04-05T10:00', 'Europe/Berlin', '2027-04-05T08:00:00.000Z'],
  ['2027-03-28T02:30', 'Europe/Berlin', null],
  ['2027-03-28T03:00', 'Europe/Berlin', '2027-03-28T01:00:00.000Z'],
  ['2027-10-31T02:30', 'Europe/Berlin', '2027-10-31T00:30:00.000Z'],
  ['2027-04-05T00:00', 'Asia/Kathmandu', '2027-04-04T18:15:00.000Z'],
  ['0002-04-05T10:00', 'Europe/Moscow', null],
  ['', 'Europe/Moscow', null],
])('%s in %s is %s', (wall, zone, instant) => {
  expect(instantAt(wall, zone)).toBe(instant);
  if (instant) expect(wallTime(instant, zone)).toBe(wall);
});

test.each(['Europe/Berlin', 'America/Santiago', 'America/Havana', 'Australia/Lord_Howe', 'Pacific/Kiritimati'])(
  'every day of a year in %s begins when Temporal says, skipped and repeated midnights included',
  (zone) => {
    for (let days = 0; days < 365; days++) {
      const { epochMilliseconds } = Temporal.PlainDate.from('2027-01-01').add({ days }).toZonedDateTime(zone);
      expect(startOfDay('2027-01-01', zone, days)).toBe(new Date(epochMilliseconds).toISOString());
    }
  },
);
