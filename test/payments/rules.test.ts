import { expect, test } from 'vitest';
import {
  fitsStripe,
  fromDecimal,
  fromStripeUnits,
  toDecimal,
  toStripeUnits,
} from '../../src/payments/rules/amounts.ts';
import { nextCheck } from '../../src/payments/rules/follow-up.ts';

test.each([
  [480_000, 'RUB', '4800.00', 480_000],
  [1, 'EUR', '0.01', 1],
  [1999, 'USD', '19.99', 1999],
  [99_999_999_999, 'RUB', '999999999.99', 99_999_999_999],
  [500, 'JPY', '500', 500],
  [500, 'ISK', '500', 50_000],
  [500_000, 'HUF', '5000.00', 500_000],
  [500_000, 'RSD', '5000.00', 500_000],
  [500_000, 'MGA', '5000.00', 5000],
  [1250, 'KWD', '1.250', 1250],
])('%i minor units of %s are %s to YooKassa and %i to Stripe, both ways', (amountMinor, currency, decimal, units) => {
  const money = { amountMinor, currency };
  expect([toDecimal(money), toStripeUnits(money)]).toEqual([decimal, units]);
  expect([fromDecimal(decimal, currency), fromStripeUnits(units, currency.toLowerCase())]).toEqual([money, money]);
});

test.each([
  [0, 10],
  [600, 150],
  [86_400, 3600],
])('%i seconds after it began, a payment is asked about again in %i', (age, wait) => {
  expect(nextCheck(new Date(0), new Date(age * 1000))).toEqual(new Date((age + wait) * 1000));
});

test.each([
  [1050, 'EUR', true],
  [1000, 'MGA', true],
  [1050, 'MGA', false],
  [1000, 'UGX', false],
])('whether %i minor units of %s can go through Stripe: %s', (amountMinor, currency, fits) => {
  expect(fitsStripe({ amountMinor, currency })).toBe(fits);
});
