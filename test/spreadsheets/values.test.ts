import { expect, test } from 'vitest';
import { calendarDate } from '../../src/platform/spreadsheets/dates.ts';
import { lengthIn, timeOfDay, timeRanges } from '../../src/platform/spreadsheets/times.ts';
import { digitsOf, textOf, tidy, Unreadable, wholeNumber } from '../../src/platform/spreadsheets/values.ts';

function read(reader, cell) {
  const result = reader(tidy(cell));
  return result instanceof Unreadable ? result.reason : result;
}

test.each([
  ...[
    '05.04.2027',
    '5.4.2027',
    '05.04.27',
    '2027-04-05',
    '2027/4/5',
    '05.04.2027 0:00',
    '2027-04-05T00:00:00',
    '05.04.2027 г.',
  ].map((cell) => [cell, '2027-04-05']),
  ...['5 апреля 2027', '5-Apr-27', 'April 5, 2027', 46482, new Date('2027-04-04T23:59:59.999Z')].map((cell) => [
    cell,
    '2027-04-05',
  ]),
  ...[
    'Пн 05.04.2027',
    '05.04.2027 (пн)',
    '05.04.27, понедельник',
    'Mon, 5th April 2027',
    '«05» апреля 2027 г.',
    '20270405',
  ].map((cell) => [cell, '2027-04-05']),
  ['вт 05.04.2027', 'wrong_weekday'],
  ['13/04/2027', '2027-04-13'],
  ['4/13/2027', '2027-04-13'],
  ['4/4/2027', '2027-04-04'],
  ['05/04/2027', 'ambiguous_date'],
  ['05-04-2027', 'ambiguous_date'],
  ...[
    '31.04.2027',
    '29.02.2027',
    '5.13.2027',
    '05.04',
    '05.04.207',
    'Monday',
    '05.04.2027-09.04.2027',
    5,
    true,
    new Date('1899-12-30T09:00Z'),
  ].map((cell) => [cell, 'date']),
])('the date %o is %s', (cell, expected) => {
  expect(read(calendarDate, cell)).toBe(expected);
});

test.each([
  ...['9:00', '09:00', '9.00', '9,00', '9-00', '9:00:00', '9', '9 AM', 9, 0.375].map((cell) => [cell, 540]),
  [new Date('1899-12-30T09:19:59.999Z'), 560],
  [new Date('2027-04-05T09:20Z'), 560],
  ...['9.30 ч', '9ч30', '9 ч. 30 мин.', 'с 9:30', '9 30', '0,395833'].map((cell) => [cell, 570]),
  ['9 вечера', 1260],
  [9.3, 570],
  ['1:30 PM', 810],
  ['12:15 am', 15],
  ['24:00', 1440],
  [new Date('1930-09-01T00:00Z'), 'not_text'],
  ...[9.5, 9.25, '9.5', '9,3', '9,5 ч'].map((cell) => [cell, 'ambiguous_time']),
  ...['9:60', '24:01', '9:00:30', '13:00 PM', '9:00-10:00', 'noon', -1, 9.123, 900].map((cell) => [cell, 'time']),
])('the time %o is %s', (cell, expected) => {
  expect(read(timeOfDay, cell)).toBe(expected);
});

test.each([
  ...['9:00-13:00', '09.00 – 13.00', '9-13', 'с 9 до 13 ч.', '9-00 - 13-00', '9-00-13-00', '9 am to 1 pm'].map(
    (cell) => [cell, '540-780'],
  ),
  ['9-13, 14:30-18', '540-780 870-1080'],
  ['круглосуточно', '0-1440'],
  [new Date('2027-09-13'), 'not_text'],
  ...['9:00', '9-00', '1-5 pm', '9-13 (по чётным)', '9-25'].map((cell) => [cell, 'time_range']),
])('the range %o is %s', (cell, expected) => {
  const ranges = read(timeRanges, cell);
  expect(ranges.map?.(({ from, to }) => `${from}-${to}`).join(' ') ?? ranges).toBe(expected);
});

test.each([
  ...['90', '90 мин.', '1:30', '01:30:00', '1 ч 30 мин', '1,5 часа', 'PT1H30M'].map((cell) => [cell, 'minutes', 90]),
  ...[1.5, '1,5', '1:30', '90 мин'].map((cell) => [cell, 'hours', 90]),
  [1 / 3, 'hours', 20],
  ['1.30', 'hours', 'ambiguous_length'],
  ['1,5', 'minutes', 'number'],
])('the length %o in %s is %s', (cell, unit, expected) => {
  expect(read(lengthIn(unit, 5000), cell)).toBe(expected);
});

test.each([
  ...['20', '20.0', '20,00', ' 20 ', 20].map((cell) => [cell, 20]),
  ['1\u00A0000', 1000],
  ...['1.000', '1,000', '2.5', '-1', '0', '5001', '1e2', 'ten'].map((cell) => [cell, 'number']),
])('the count %o is %s', (cell, expected) => {
  expect(read(wholeNumber(1, 5000), cell)).toBe(expected);
});

test.each([
  ...['00417', "'00417", '\t00417', '="00417"', '\u200B00417\u00A0'].map((cell) => [cell, '00417']),
  ['101.0', '101'],
  ['1.10', '1.10'],
  [79000000001, '79000000001'],
  ['7,9E+10', 'rounded'],
  [1.2345678901234568e17, 'rounded'],
  [new Date('2027-02-01'), 'not_text'],
])('the number kept as text %o is %s', (cell, expected) => {
  expect(read(digitsOf(40), cell)).toBe(expected);
});

test.each([
  [' Орлов \n Андреи\u0306 ', 'Орлов Андрей'],
  ["'t Hart", "'t Hart"],
  ['#1 Clinic', '#1 Clinic'],
  ['#ССЫЛКА!', 'formula_error'],
  ['Ор\uFFFDов', 'garbled'],
  ['x'.repeat(21), 'too_long'],
])('the text %o is %s', (cell, expected) => {
  expect(read(textOf(20), cell)).toBe(expected);
});
