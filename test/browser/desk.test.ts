import { expect, test } from 'vitest';
import { book, payCash } from '../seats/steps.ts';
import { expectAccessible, openPage, see } from '../support/browser.ts';
import { anEvent, aPerson, staffMember } from '../support/builders.ts';
import { aRow, startHoldSource } from '../support/hold-source.ts';
import { startWorld } from '../support/world.ts';

const press = (within, name) => within.getByRole('button', { name, exact: true }).click();

test('an administrator adds a source, and a manager works the list on a phone', async () => {
  const world = await startWorld({ listen: true });
  const rows = Array.from({ length: 12 }, (_, n) =>
    aRow(`h${n}`, { personName: `Client ${n}`, phone: `+7900123450${n % 10}` }),
  );
  const source = await startHoldSource(rows);
  const office = await openPage(world, '/staff/hold-sources', { as: await staffMember(world, 'admin') });
  await press(office, 'Add a source');
  await office.getByLabel('Name').fill('Club');
  await office.getByLabel('Address').fill(source.url);
  await office.getByLabel('Payment link template').fill('https://club.example/pay/{holdId}');
  await expectAccessible(office);
  await press(office, 'Save');
  await press(office, 'Poll now');
  await see(office, '12 rows in the last answer');

  const manager = await staffMember(world, 'manager');
  const phone = await openPage(world, '/staff/desk', { as: manager, width: 390 });
  const card = (name) => phone.getByRole('article').filter({ has: phone.getByRole('heading', { name, exact: true }) });
  await see(card('Client 1'), /Held until 2 Apr, 11:00 \(.*GMT\+3\)/);
  await expectAccessible(phone);

  await press(card('Client 1'), 'Open');
  await press(phone, 'Claim');
  await see(phone.getByRole('dialog'), 'Yours');
  expect(await phone.getByLabel('Payment link', { exact: true }).inputValue()).toBe('https://club.example/pay/h1');
  await phone.getByLabel('Note').fill('Found another club');
  await expectAccessible(phone);
  await press(phone, 'Declined');
  await see(phone, 'Now · 11');

  world.clock.advance('PT1M');
  source.answer = [];
  await press(card('Client 2'), 'Check again now');
  await see(phone, '11 holds vanished from “Club” at once');
  await press(phone, 'Review');
  await press(phone, 'Yes, close them');
  await see(phone, 'Nobody to call right now');

  source.answer = (response) => response.writeHead(500).end();
  await press(office, 'Poll now');
  await see(phone, 'This list cannot be trusted');
  await expectAccessible(phone);

  const event = await anEvent(world, { service: { price: { amountMinor: 480_000, currency: 'RUB' } } });
  const hold = await book(
    await aPerson(world, { name: 'Anna Kim', phone: '+79007654321' }),
    await event.slot({ capacity: 3 }),
  );
  await world.settle();
  await see(card('Anna Kim'), '2 places left');
  await press(card('Anna Kim'), 'Open');
  await press(phone, 'Booking and payments');
  await see(phone.getByRole('dialog'), 'Cardiologist');
  await payCash(world, hold, 1000);
  await world.settle();
  await see(phone.getByRole('dialog'), 'Payment of ₽1,000');
  await see(phone, '₽3,800 due');

  await office.getByRole('link', { name: 'Funnel' }).click();
  await see(office.getByRole('row', { name: /^Presumed paid/ }), '11');
  await expectAccessible(office);

  // Last, since a browser with no dialler then waits on a prompt of its own.
  await office.getByRole('link', { name: 'Desk', exact: true }).click();
  const call = office.getByRole('link', { name: 'Call +7 900 765 43 21' });
  expect(await call.getAttribute('href')).toBe('tel:+79007654321');
  await call.click();
  await see(office.getByRole('dialog'), 'Yours');
}, 180_000);
