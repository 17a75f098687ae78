import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { book } from '../seats/steps.ts';
import { expectAccessible, openPage, see } from '../support/browser.ts';
import { anEvent, staffMember } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';

test('a guest downloads their data and withdraws consent, and an administrator finds it in both logs', async () => {
  const world = await startWorld({ listen: true });
  const event = await anEvent(world, { audience: 'guests', consentText: 'I agree to be booked' });
  const { token } = await world.nobody.ok.post(`/events/${event.id}/guests`, {
    name: 'Anna Kim',
    phone: '+79001234567',
  });
  await book(world.as(token), await event.slot(), { consentVersionId: event.consentVersionId });

  const phone = await openPage(world, '/privacy', { as: { token }, width: 390 });
  await phone.getByText('The text you agreed to').click();
  await see(phone, 'I agree to be booked');
  await expectAccessible(phone);
  const [download] = await Promise.all([phone.waitForEvent('download'), phone.getByText('Download my data').click()]);
  expect(JSON.parse(await readFile(await download.path(), 'utf8')).person.name).toBe('Anna Kim');
  await phone.getByRole('button', { name: 'Withdraw consent' }).click();
  await phone.getByRole('button', { name: 'Withdraw and erase' }).click();
  await see(phone, 'Your data is erased');

  const office = await openPage(world, '/staff/erasures', { as: await staffMember(world, 'admin') });
  await see(office, 'A person’s data for “Health week”');
  await expectAccessible(office);
  await office.getByRole('link', { name: 'Audit log' }).click();
  await see(office, 'Event created');
  await office.getByRole('combobox', { name: 'Topic' }).click();
  await office.getByRole('option', { name: 'Personal data' }).click();
  await office.getByText('Event created').waitFor({ state: 'detached' });
  await see(office, 'Consent withdrawn');
  await expectAccessible(office);
});
