import { expect, test } from 'vitest';
import { at, payCash, roubles } from '../seats/steps.ts';
import { expectAccessible, openPage, printed, see } from '../support/browser.ts';
import { anEvent, aPerson, staffMember } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';

const button = (within, name) => within.getByRole('button', { name, exact: typeof name === 'string' });

test('a four-lesson course has a substitute, a late joiner and a register', { timeout: 180_000 }, async () => {
  const world = await startWorld({ listen: true, background: true });
  const { admin } = world;
  const service = { name: 'Swimming', price: roubles(4000), lateJoin: 'pro_rata' };
  const event = await anEvent(world, { attendees: 'family', service });
  const [orlov] = await Promise.all(['Orlov', 'Frolov'].map((name) => admin.ok.post('/resources', { name })));
  const dates = [5, 12, 19, 26].map((day) => ({ start: at('10:00', day), end: at('10:45', day) }));
  const slot = await event.slot({ dates, capacity: 5, resourceIds: [orlov.id] });
  const [anna, boris] = [await aPerson(world, { name: 'Anna' }), await aPerson(world, { name: 'Boris' })];
  const { id: attendeeId } = await anna.ok.post('/me/dependants', { name: 'Masha' });
  const order = await anna.ok.post('/orders', { items: [{ slotId: slot.id }, { slotId: slot.id, attendeeId }] });
  await payCash(world, order, 8000);

  world.clock.set(at('12:00', 5));
  const moderator = await staffMember(world, 'moderator');
  const page = await openPage(world, `/staff/events/${event.id}/calendar?date=2027-04-12`, { as: moderator });
  const dialog = page.getByRole('dialog');
  await button(page, /12 Apr, 10:00/).click();
  await button(dialog, 'Substitute for one meeting').click();
  const specialists = dialog.getByRole('combobox', { name: 'Specialist' });
  await specialists.press('Backspace');
  await specialists.fill('Frolov');
  await page.getByRole('option', { name: 'Frolov' }).click();
  await see(dialog.getByRole('row', { name: /Masha/ }), 'booked by Anna');
  await expectAccessible(page);
  await button(dialog, 'Save').click();
  await see(page, 'Frolov · substitution');

  const visitor = await openPage(world, `/e/${event.id}`, { as: boris, width: 390 });
  await see(visitor, '3 of 4 meetings left · ₽3,000');
  await visitor.getByRole('checkbox', { name: 'Boris' }).check();
  await visitor.getByRole('link', { name: 'Continue' }).click();
  await button(visitor, 'Hold this place').click();
  await see(visitor, 'Pay by');
  await payCash(world, (await boris.ok.get('/me/bookings')).items[0], 3000);

  await button(page, /12 Apr, 10:00/).click();
  await dialog.getByRole('link', { name: 'Register' }).click();
  async function change(cell, choice, result = choice) {
    await button(page, new RegExp(`^${cell}, 10:00`)).click();
    await page.getByRole('menuitem', { name: choice }).click();
    await button(page, `${cell}, 10:00: ${result}`).waitFor();
  }
  await change('Anna, 5 Apr', 'No-show');
  await change('Masha, 5 Apr', 'Arrived');
  await change('Anna, 12 Apr', 'Skipped');
  await change('Masha, 19 Apr', 'Skipped');
  await change('Masha, 19 Apr', 'Clear the mark', 'Not marked');
  await page.getByRole('img', { name: 'Boris, 5 Apr, 10:00: Not booked' }).waitFor();
  await expectAccessible(page);

  world.clock.set(at('09:55', 12));
  const clerk = await staffMember(world, 'reception', { locationId: event.location.id });
  const phone = await openPage(world, `/staff/events/${event.id}/reception`, { as: clerk, width: 390 });
  await see(phone.getByRole('row', { name: /Will miss it/ }), 'Anna');
  await button(phone.getByRole('row', { name: /Masha/ }), 'Arrived').click();
  await see(phone, 'Checked in');
  await expectAccessible(phone);
  await phone.getByRole('link', { name: 'Course registers' }).click();
  await phone.getByRole('link', { name: 'Swimming' }).click();
  await see(phone, 'Meeting 2 of 4');
  await button(phone.getByRole('group', { name: /^Boris/ }), 'Arrived').click();
  await phone
    .getByRole('group', { name: /^Boris/ })
    .getByRole('button', { pressed: true })
    .waitFor();
  await expectAccessible(phone);

  await button(page, 'Boris, 12 Apr, 10:00: Arrived').waitFor();
  const sheet = (await printed(page, 'Print')).replace(/\s+/g, ' ');
  expect(sheet).toContain('Anna ✕ S Boris — ✓ Masha ✓ ✓ 12 Apr, 10:00, this time: Frolov');
});
