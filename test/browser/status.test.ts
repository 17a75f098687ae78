import { test } from 'vitest';
import { expectAccessible, openPage, see } from '../support/browser.ts';
import { anEvent, aPerson, staffMember } from '../support/builders.ts';
import { aSource } from '../support/hold-source.ts';
import { startSmtp } from '../support/smtp.ts';
import { startWorld } from '../support/world.ts';

test('the status page tells what works from what is failing or not in use', async () => {
  const smtp = await startSmtp();
  const world = await startWorld({ listen: true, env: { ...smtp.env, BACKUPS_KEPT: '14' } });
  await world.settle();
  world.clock.advance('P1D');
  await smtp.down();
  const anna = await aPerson(world, { email: 'anna@example.com' });
  await anna.ok.post('/bookings', { slotId: (await (await anEvent(world)).slot()).id });
  await (await aSource(world)).poll((response) => response.writeHead(500).end());
  await world.settle();

  const page = await openPage(world, '/staff/status', { as: await staffMember(world, 'admin'), width: 390 });
  const card = (name) => page.getByRole('region', { name });
  await see(card('Mail'), 'The mail server cannot be reached');
  await see(card('Hold sources'), 'Failing');
  await see(card('Backups'), '1 of 14');
  await see(card('Background jobs'), 'Working');
  await see(card('Webhooks'), 'Not in use');
  await expectAccessible(page);

  // As after a restore without the key.
  await world.db.insertInto('usedKeys').values({ id: 'lost', state: 'missing' }).execute();
  await world.db.updateTable('holdSources').set({ token: 'sealed:lost:token' }).execute();
  world.clock.advance('P2D');
  world.clock.doubt = { kind: 'jump', byMs: 3 * 3_600_000 };
  await page.reload();
  await see(page, 'It has jumped forward by 3 hr');
  await see(card('Backups'), 'There is no fresh backup');
  await see(card('Installation key'), 'The address and token of the hold source “Club”');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Go on without the key' }).click();
  await page.getByRole('button', { name: 'Resume polls and syncs' }).click();
  await see(card('Hold sources'), 'has not succeeded yet');
});
