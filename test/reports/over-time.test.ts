import { expect, test } from 'vitest';
import { overTime } from '../../src/reports/rules/over-time.ts';

test.each([
  ['no bookings', 'UTC', [], 'day', []],
  [
    'hours begin at half past in India',
    'Asia/Kolkata',
    ['2027-04-01T09:15Z', '2027-04-01T09:30Z'],
    'hour',
    ['04-01T08:30 1', '04-01T09:30 1'],
  ],
  [
    'days follow a clock change, and empty ones are kept',
    'Europe/Berlin',
    ['2027-03-29T22:00Z', '2027-03-26T22:45Z', '2027-03-30T21:45Z'],
    'day',
    ['03-25T23:00 1', '03-26T23:00 0', '03-27T23:00 0', '03-28T22:00 0', '03-29T22:00 2'],
  ],
])('%s', (_, zone, starts, step, points) => {
  const shown = overTime(
    starts.map((start) => ({ start, count: 1 })),
    zone,
  );
  expect(shown.step).toBe(step);
  expect(shown.points.map(({ start, made }) => `${start.toISOString().slice(5, 16)} ${made}`)).toEqual(points);
});
