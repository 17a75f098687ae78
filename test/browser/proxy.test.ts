import { expect, test } from 'vitest';
import { openPage, see } from '../support/browser.ts';
import { anEvent, aPerson, staffMember } from '../support/builders.ts';
import { startNginx } from '../support/nginx.ts';
import { startSmtp } from '../support/smtp.ts';
import { freePort, startWorld } from '../support/world.ts';

async function twoInstancesBehindNginx(settings = {}) {
  const port = await freePort();
  const env = { BASE_URL: `http://127.0.0.1:${port}/booking`, TRUST_PROXY: '127.0.0.1', ...settings };
  const world = await startWorld({ listen: true, background: true, env });
  const { databaseUrl, clock } = world;
  const other = await startWorld({ listen: true, background: true, env, databaseUrl, clock });
  await startNginx({
    port,
    path: '/booking',
    upstreamPorts: [world, other].map(({ app }) => app.platform.settings.PORT),
  });
  return world;
}

test('under a path behind nginx, a person signs in, sees places go, books and follows the mail’s link', async () => {
  const smtp = await startSmtp();
  const world = await twoInstancesBehindNginx(smtp.env);
  const event = await anEvent(world);
  const slot = await event.slot({ capacity: 3 });
  await event.slot({ start: '2027-04-05T11:00:00+03:00' });
  const anna = await aPerson(world, { email: 'anna@example.com' });

  // With no slash after the path, as people type it.
  const page = await openPage(world, '', { width: 390 });
  const requested = [];
  page.on('request', (request) => requested.push(request.url()));
  await page.getByLabel('Personal code').fill(anna.code);
  await page.getByRole('button', { name: 'Sign in', exact: true }).click();
  await page.getByRole('link', { name: /Health week/ }).click();
  const time = page.getByRole('link', { name: /^10:00/ });
  await see(time, /3 places/);
  await (await aPerson(world)).ok.post('/bookings', { slotId: slot.id });
  await see(time, /2 places/);

  await time.click();
  await page.getByRole('button', { name: 'Book', exact: true }).click();
  await page.waitForURL(/\/booking\/bookings\//);
  const { pathname } = new URL(page.url());
  const [link] = /http:\S+\/bookings\/[\w-]+/.exec((await smtp.next('anna@example.com')).text);
  expect(new URL(link).pathname).toBe(pathname);
  await page.goto(link);
  await see(page, 'Cardiologist');
  await see(page, /10:00/);

  expect(requested.filter((url) => !url.startsWith(`${world.url}/`) && !url.startsWith('data:'))).toEqual([]);
  expect(await page.context().cookies()).toMatchObject([
    { path: expect.stringMatching(/^\/booking\/?$/), httpOnly: true },
  ]);
  await see(await openPage(world, '/staff/events', { as: await staffMember(world, 'admin') }), 'Health week');
}, 120_000);

test.each([
  ['ignored unless the proxy is named', '', [201, 429]],
  ['believed from a named proxy', '127.0.0.1', [201, 201]],
])('a forwarded address is %s', async (_name, TRUST_PROXY, statuses) => {
  const world = await startWorld({ env: { TRUST_PROXY, SIGN_UPS_PER_ADDRESS: '1' } });
  const event = await anEvent(world, { audience: 'guests' });
  const signUpFrom = async (address) => {
    const guest = { name: 'Guest', phone: '+79001234567' };
    return (await world.nobody.post(`/events/${event.id}/guests`, guest, { 'x-forwarded-for': address })).status;
  };
  expect([await signUpFrom('192.0.2.1'), await signUpFrom('192.0.2.2')]).toEqual(statuses);
});
