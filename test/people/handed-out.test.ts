import { request } from 'node:http';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { switchOffWebhook } from '../../src/integrations/webhooks/endpoints.ts';
import { endFeed } from '../../src/notices/calendar-feed.ts';
import { recoverAdmin } from '../../src/people/recover-admin.ts';
import { anEvent, aPerson, staffMember } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';

const grant = (giver, person, role, scope = {}) => giver.ok.post('/roles', { personId: person.id, role, ...scope });
const rolesOf = async (person) => (await person.ok.get('/me')).grants.map(({ role }) => role);
const names = ({ roles, tokens, codes }) => [roles, tokens, codes].flat().map((one) => one.personName ?? one.name);
const reset = (caller, person, more) =>
  caller.ok.post(`/people/${person.id}/personal-code`, { resetAccess: true, ...more });

async function aToken(world, maker, name, role = 'admin') {
  const { id, token } = await maker.ok.post('/tokens', { name, role });
  return { id, ...world.as(token) };
}

/** Olga made one role and one token before her slip was printed. Whoever found it has dug in since. */
async function lostSlip() {
  const world = await startWorld();
  const olga = await staffMember(world, 'admin');
  const people = {};
  for (const name of ['Earlier', 'Middleman', 'Accomplice', 'Clerk']) people[name] = await aPerson(world, { name });
  await grant(olga, people.Earlier, 'moderator');
  const earlier = await aToken(world, olga, 'Earlier');
  await world.admin.ok.post(`/people/${olga.id}/personal-code`);

  const backdoor = await aToken(world, olga, 'Backdoor');
  const step = await grant(backdoor, people.Middleman, 'admin');
  const promotion = await grant(people.Middleman, people.Accomplice, 'admin');
  await olga.ok.delete(`/roles/${step.id}`);
  const heir = await aToken(world, people.Accomplice, 'Heir');
  const clerks = await grant(heir, people.Clerk, 'reception');
  return { world, olga, people, earlier, backdoor, heir, promotion, clerks };
}

test('a reset shows and revokes what was handed out since the slip, through any number of hands', async () => {
  const { world, olga, people, earlier, backdoor, heir } = await lostSlip();
  const shown = await world.admin.ok.get(`/people/${olga.id}/handed-out`);
  expect(names(shown)).toEqual(['Accomplice', 'Clerk', 'Backdoor', 'Heir']);
  expect((await reset(world.admin, olga)).revoked).toEqual(shown);

  expect(await Promise.all(Object.values(people).map(rolesOf))).toEqual([['moderator'], [], [], []]);
  const answers = await Promise.all([earlier, backdoor, heir].map((token) => token.get('/roles')));
  expect(answers.map(({ status }) => status)).toEqual([200, 401, 401]);
  expect(names(await world.admin.ok.get(`/people/${olga.id}/handed-out`))).toEqual([]);
});

test('what the administrator vouches for stays, unless it is a token whose role goes', async () => {
  const { world, olga, people, heir, clerks } = await lostSlip();
  const { revoked } = await reset(world.admin, olga, { keep: [clerks.id, heir.id] });
  expect(names(revoked)).toEqual(['Accomplice', 'Backdoor', 'Heir']);
  expect(await rolesOf(people.Clerk)).toEqual(['reception']);
});

test('the only administrator resets their own access, and stays signed in only where they did it', async () => {
  const world = await startWorld();
  const olga = await staffMember(world, 'admin');
  const finder = world.as((await world.nobody.ok.post('/sessions', { code: olga.code })).token);
  await aToken(world, finder, 'Backdoor');
  expect(names((await reset(olga, olga)).revoked)).toEqual(['Backdoor']);
  expect([await rolesOf(olga), (await finder.get('/me')).status]).toEqual([['admin'], 401]);
});

test('whoever resets keeps their own role, and a colleague answers only for what they could not do before', async () => {
  const world = await startWorld();
  const { id: eventId } = await anEvent(world);
  const [olga, colleague] = [await staffMember(world, 'admin'), await staffMember(world, 'admin', { eventId })];
  const [deputy, own, beyond] = [await aPerson(world), await aPerson(world), await aPerson(world)];
  for (const person of [deputy, colleague]) await grant(olga, person, 'admin');
  await grant(colleague, own, 'reception', { eventId });
  await grant(colleague, beyond, 'reception');

  await reset(deputy, olga);
  expect(await Promise.all([deputy, colleague, own, beyond].map(rolesOf))).toEqual([
    ['admin'],
    ['admin'],
    ['reception'],
    [],
  ]);
});

test("a colleague's code that was replaced with the slip stops working, with what it handed out", async () => {
  const world = await startWorld();
  const [olga, colleague] = [await staffMember(world, 'admin'), await staffMember(world, 'admin')];
  const { code } = await olga.ok.post(`/people/${colleague.id}/personal-code`);
  const impostor = world.as((await world.nobody.ok.post('/sessions', { code })).token);
  await aToken(world, impostor, 'Backdoor');

  expect(names((await reset(world.admin, olga)).revoked)).toEqual(['Backdoor', colleague.name]);
  expect((await impostor.get('/me')).status).toBe(401);
  expect((await world.nobody.post('/sessions', { code })).status).toBe(401);
});

test('a request that was let in before the reset grants nothing after it', async () => {
  const world = await startWorld({ listen: true });
  const [olga, accomplice] = [await staffMember(world, 'admin'), await aPerson(world)];
  const headers = { authorization: `Bearer ${olga.token}`, 'content-type': 'application/json' };
  const slow = request(`${world.url}/api/v1/roles`, { method: 'POST', headers });
  const arrived = once(world.app.platform.server.server, 'request');
  slow.write('{"role": "admin",');
  const [incoming] = await arrived;
  // The body is read only once the gate has let the request in.
  await expect.poll(() => incoming.listenerCount('data')).toBeGreaterThan(0);

  await reset(world.admin, olga);
  const [answer] = await once(slow.end(`"personId": "${accomplice.id}"}`), 'response');
  expect(answer.resume().statusCode).toBe(401);
  expect(await rolesOf(accomplice)).toEqual([]);
});

test('the shell command revokes the same and prints it, unless told to keep it', async () => {
  const [kept, lost] = [await lostSlip(), await lostSlip()];
  const recover = ({ world, olga }, options) =>
    recoverAdmin(world.app.platform, { endFeed, switchOffWebhook }, olga.id, options);
  expect(await recover(kept, { keepAccess: true })).toMatch(/Kept[^]*admin +Accomplice/);
  expect(await rolesOf(kept.people.Accomplice)).toEqual(['admin']);
  expect(await recover(lost)).toMatch(/Revoked[^]*admin +Accomplice[^]*API token Backdoor/);
  expect(await rolesOf(lost.people.Accomplice)).toEqual([]);
});

test('a leaked token is revoked with what it handed out, and a replaced one alone', async () => {
  const { world, people, backdoor, heir } = await lostSlip();
  await world.admin.ok.delete(`/tokens/${heir.id}`);
  expect(await rolesOf(people.Clerk)).toEqual(['reception']);
  expect(names(await world.admin.ok.get(`/tokens/${backdoor.id}/handed-out`))).toEqual(['Accomplice', 'Clerk']);
  await world.admin.ok.post(`/tokens/${backdoor.id}/revoke`);
  expect(await Promise.all([people.Accomplice, people.Clerk].map(rolesOf))).toEqual([[], []]);
  expect((await backdoor.get('/roles')).status).toBe(401);
});

test('a reset switches off the webhooks that the finder added or turned to themselves', async () => {
  const { world, olga, heir } = await lostSlip();
  const hook = (maker, port) => maker.ok.post('/webhooks', { url: `http://127.0.0.1:${port}/secret` });
  const [, turned, , vouched] = [
    await hook(world.admin, 1),
    await hook(world.admin, 2),
    await hook(heir, 3),
    await hook(olga, 4),
  ];
  await olga.ok.patch(`/webhooks/${turned.id}`, { url: 'http://127.0.0.1:5/' });

  const { revoked } = await reset(world.admin, olga, { keep: [vouched.id] });
  expect(revoked.webhooks.map(({ origin }) => origin)).toEqual(['http://127.0.0.1:5', 'http://127.0.0.1:3']);
  expect((await world.admin.ok.get('/webhooks')).items.map(({ active }) => active)).toEqual([true, false, false, true]);
});
