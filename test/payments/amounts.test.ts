import { expect, test } from 'vitest';
import { CURRENCIES, formatMoney } from '../../src/contract/money.ts';
import { readAmount, typeAmount } from '../../web/ui/amounts.ts';

test.each([
  [500_050, 'HUF', 'Ft 5,000.50'],
  [500_000, 'IDR', 'Rp 5,000'],
  [500_050, 'RSD', 'RSD 5,000.50'],
  [5000, 'JPY', '¥5,000'],
  [5250, 'IQD', 'IQD 5.250'],
])('%i minor units of %s are %s on any Node', (amountMinor, currency, shown) => {
  expect(formatMoney(amountMinor, currency, 'en').replace(/\s/g, ' ')).toBe(shown);
});

test.each([
  ['', 'RUB', null],
  ['3000', 'RUB', 300_000],
  ['3.000', 'RUB', 300_000],
  ['3,000', 'RUB', 300_000],
  ['3\u00A0000 ₽', 'RUB', 300_000],
  ['3 000,5 руб.', 'RUB', 300_050],
  ['1.234.567', 'RUB', 123_456_700],
  ['1.234,56', 'EUR', 123_456],
  ['$1,234.56', 'USD', 123_456],
  ['19.99', 'USD', 1999],
  ['12,', 'RUB', 1200],
  [',5', 'RUB', 50],
  ['3.000', 'JPY', 3000],
  ['3000.00', 'JPY', 3000],
  ['3,125', 'KWD', 3125],
  ['3.125', 'KWD', 'unclear'],
  ['3.5', 'JPY', 'tooPrecise'],
  ['0.125', 'RUB', 'tooPrecise'],
  ['1234.567', 'RUB', 'tooPrecise'],
  ['1.234.56', 'RUB', 'unreadable'],
  ['30 00', 'RUB', 'unreadable'],
  ['3к', 'RUB', 'unreadable'],
  ['-5', 'RUB', 'unreadable'],
  ['1e3', 'RUB', 'unreadable'],
  ['₽', 'RUB', 'unreadable'],
  ['9'.repeat(20), 'RUB', 'unreadable'],
])('"%s" typed in Russian for %s is %s', (typed, currency, read) => {
  expect(readAmount(typed, currency, ',')).toBe(read);
});

test('a field reads back the sum it started with, in every currency and language', () => {
  for (const currency of CURRENCIES) {
    for (const point of ',.') {
      const sums = [0, 5, 3000, 3125, 480_050];
      expect(sums.map((sum) => readAmount(typeAmount(sum, currency, point), currency, point))).toEqual(sums);
    }
  }
});
