import { expect, test } from 'vitest';
import { Email } from '../../src/contract/common.ts';
import { readPhone } from '../../src/platform/phone.ts';

test.each([
  [' Anna.Ivanova@Example.com ', 'anna.ivanova@example.com'],
  ['Иван@Почта.РФ', 'иван@почта.рф'],
  ['ivan@xn--80a1acny.xn--p1ai', 'ivan@почта.рф'],
  ['jürgen@müller.de', 'jürgen@müller.de'],
  ['ju\u0308rgen@example.de', 'jürgen@example.de'],
  ['r&d@example.com', 'r&d@example.com'],
  ["o'brien+club@example.co.uk", "o'brien+club@example.co.uk"],
  ['\u202aanna@example.com\u202c\u200e', 'anna@example.com'],
  ['iv\u0430nov@example.com', undefined],
  ['anna@example', undefined],
  ['anna@example..com', undefined],
  ['anna.@example.com', undefined],
  ['anna@xn--99999999999.com', 'anna@xn--99999999999.com'],
  ['anna@example.com, boris@example.com', undefined],
  ['anna@example.com\r\nBcc: boris@example.com', undefined],
  ['anna%example.org@example.com', undefined],
  [`${'a'.repeat(250)}@example.com`, undefined],
])('the address %j is read as %s', (typed, address) => {
  expect(Email.safeParse(typed).data).toBe(address);
});

test.each([
  ['\u202a+7 900 123-45-67\u202c', '+79001234567'],
  ['\u202d8 (900) 123\u201145\u201167\u202c', '+79001234567'],
  ['\u200e\u2066 +7\u202f900\u00a0123\u200945 67\u2069', '+79001234567'],
  ['\u200e', undefined],
  ['900 123', undefined],
])('the phone %j is read as %s', (typed, phone) => {
  expect(readPhone(typed, 'RU')).toBe(phone);
});
