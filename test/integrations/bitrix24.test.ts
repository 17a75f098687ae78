import { expect, test } from 'vitest';
import { readPortal } from '../../src/integrations/bitrix24/settings.ts';
import { callsAskedFor } from '../notices/steps.ts';
import { startBitrix24 } from '../support/bitrix24.ts';
import { anEvent, aPerson } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';

async function worldWithPortal(env = {}) {
  const portal = await startBitrix24();
  const world = await startWorld({ env: { ...portal.env, LOG_LEVEL: 'error', ...env } });
  const status = () => world.admin.ok.get('/bitrix24');
  portal.callbackUrl = (await status()).callbackUrl;
  async function sync(mode) {
    await world.admin.ok.post('/bitrix24/syncs', { mode });
    await world.settle();
    return (await status()).syncs[0];
  }
  /** The name of the person who ends up signed in, or the problem that the sign-in page is given. */
  async function signIn(user) {
    portal.signedIn = user;
    const away = await world.nobody.get('/sign-in/bitrix24/start');
    const back = (await fetch(away.headers.location, { redirect: 'manual' })).headers.get('location');
    const cookieOf = ({ headers }) => ({ cookie: [headers['set-cookie']].flat().at(-1).split(';')[0] });
    const home = await world.nobody.get(back.split('/api/v1')[1], undefined, cookieOf(away));
    return (
      new URL(home.headers.location).searchParams.get('problem') ??
      (await world.nobody.ok.get('/me', undefined, cookieOf(home))).name
    );
  }
  const people = async () => (await world.admin.ok.get('/people?limit=1000')).items;
  return { portal, world, status, sync, signIn, people };
}

test('it is off by default, and half a set-up stops the start', async () => {
  const world = await startWorld();
  expect(await world.admin.ok.get('/bitrix24')).toMatchObject({ portal: null, signIn: false, notifications: false });
  expect((await world.admin.post('/bitrix24/syncs')).body.reason).toBe('bitrix24_off');
  expect((await world.nobody.get('/sign-in/bitrix24/start')).status).toBe(404);
  expect(() => readPortal({ BITRIX24_NOTIFY: 'true' })).toThrow(/BITRIX24_WEBHOOK_URL/);
  expect(() => readPortal({ BITRIX24_CLIENT_ID: 'app' })).toThrow(/BITRIX24_CLIENT_SECRET/);
  expect(() => readPortal({ BITRIX24_SYNC_CRON: 'hourly' })).toThrow(/BITRIX24_SYNC_CRON/);
});

test('people and departments come in on schedule, page by page and through a rate limit', async () => {
  const { portal, world, status, sync, people } = await worldWithPortal({ BITRIX24_WORKPLACE_FIELD: 'WORK_CITY' });
  portal.departments.push({ ID: '2', NAME: 'Производство', PARENT: '1' }, { ID: '3', NAME: 'Цех 1/2', PARENT: '2' });
  const anna = portal.hire({
    NAME: 'Анна',
    LAST_NAME: 'Юрьева',
    EMAIL: 'Anna@Example.com',
    PERSONAL_MOBILE: '8 (900) 111-22-33',
    WORK_CITY: 'Липецк',
    UF_DEPARTMENT: [3],
  });
  while (portal.users.length < 120) portal.hire({ EMAIL: '', WORK_PHONE: '12-34' });
  portal.hire({ ACTIVE: false });
  portal.hire({ USER_TYPE: 'extranet', UF_DEPARTMENT: [] });

  expect(await sync('preview')).toMatchObject({ state: 'done', counts: { added: 120 } });
  expect(await people()).toEqual([]);
  const limits = [[503, { error: 'QUERY_LIMIT_EXCEEDED' }]];
  portal.interfere = (method, { start }) => (start === 50 ? limits.shift() : undefined);
  world.clock.advance('PT1H');
  await world.settle();
  expect(limits).toEqual([]);
  expect(await status()).toMatchObject({ linkedPeople: 120, syncs: [{ state: 'done', counts: { added: 120 } }, {}] });
  expect((await people()).at(-1)).toMatchObject({
    name: 'Юрьева Анна',
    email: 'anna@example.com',
    phone: '+79001112233',
    department: 'Производство / Цех 1∕2',
    workplace: 'Липецк',
  });

  anna.ACTIVE = false;
  await aPerson(world, { name: 'Not on the portal' });
  expect((await sync()).counts).toEqual({ added: 0, changed: 0, removed: 1, unchanged: 119, unmatched: 0 });
});

test('a failed or partial sync deactivates nobody', async () => {
  const { portal, status, sync } = await worldWithPortal();
  while (portal.users.length < 60) portal.hire();
  await sync();
  const lastPage = portal.users.slice(50);
  const faults = [
    ['http_500', 500, 'Internal error'],
    ['insufficient_scope', 403, { error: 'insufficient_scope' }],
    ['unreadable', 200, '<html>Sign in</html>'],
    ['unreadable', 200, { result: [...lastPage.slice(1), { ID: '51' }], total: 60 }],
    ['incomplete', 200, { result: lastPage.slice(1), total: 60 }],
    ['incomplete', 200, { result: lastPage.slice(1), total: 59 }],
    ['incomplete', 200, { result: portal.users.slice(0, 10), total: 60, next: 50 }],
  ];
  for (const [error, ...answer] of faults) {
    portal.interfere = (method, { start }) => (start === 50 ? answer : undefined);
    expect(await sync()).toMatchObject({ state: 'failed', error });
  }
  portal.interfere = () => [200, { result: [], total: 0 }];
  expect(await sync()).toMatchObject({ state: 'failed', error: 'incomplete' });

  portal.interfere = () => undefined;
  portal.users.length = 5;
  expect(await sync()).toMatchObject({ state: 'held_back', counts: { removed: 55 } });
  expect((await status()).linkedPeople).toBe(60);
  await sync('force');
  expect((await status()).linkedPeople).toBe(5);
});

test('a sync brings back whom it deactivated, and not whom an administrator did', async () => {
  const { portal, world, sync, people } = await worldWithPortal();
  while (portal.users.length < 3) portal.hire();
  await sync();
  const [suspended] = await people();
  await world.admin.ok.patch(`/people/${suspended.id}`, { active: false });
  const everyone = [...portal.users];
  portal.users.splice(0, 3, { ...everyone[0], ID: '99', EMAIL: '', NAME: 'Other' });
  await sync();
  portal.users.splice(0, 1, ...everyone);
  expect((await sync()).counts).toMatchObject({ changed: 2, removed: 1 });
  expect((await world.admin.ok.get(`/people/${suspended.id}`)).active).toBe(false);
});

test('a member is linked by personnel number, and by an address only when the portal is trusted with those', async () => {
  for (const trusted of [false, true]) {
    const { portal, world, sync, signIn, people } = await worldWithPortal({
      BITRIX24_PERSONNEL_FIELD: 'UF_NUMBER',
      BITRIX24_TRUST_EMAIL: String(trusted),
    });
    await aPerson(world, { name: 'Ivanov Ivan', personnelNumber: '00417' });
    await aPerson(world, { name: 'Chief', email: 'chief@example.com' });
    portal.hire({ UF_NUMBER: '00417' });
    const claimant = portal.hire({ EMAIL: 'chief@example.com' });

    expect(await signIn(claimant)).toBe(trusted ? 'Chief' : 'unknown');
    expect((await sync()).counts).toMatchObject({ added: 0, unmatched: trusted ? 0 : 1 });
    expect(await people()).toHaveLength(2);
    expect(await signIn(portal.users[0])).toBe('Иванов Имя1');
  }
});

test('a sync renames a department, and hands nobody the account of the last holder of their number', async () => {
  const { portal, world, sync, signIn } = await worldWithPortal({ BITRIX24_PERSONNEL_FIELD: 'UF_NUMBER' });
  portal.departments.push({ ID: '2', NAME: 'Цех 1', PARENT: '1' }, { ID: '3', NAME: 'Склад', PARENT: '1' });
  const [, storekeeper] = [2, 3].map((id) => portal.hire({ UF_NUMBER: id, UF_DEPARTMENT: [id] }));
  await sync();
  const event = await anEvent(world, { eligibility: { departments: ['Цех 1', 'Склад'] } });
  const holder = await aPerson(world, { name: 'Орлова Анна', personnelNumber: '7' });

  portal.departments.at(-2).NAME = 'Доменный цех';
  storekeeper.ACTIVE = false;
  const successor = portal.hire({ UF_NUMBER: '7' });
  expect((await sync()).counts).toMatchObject({
    added: 0,
    renamed: 1,
    otherNames: 1,
    emptiedRules: [{ level: 'event', places: ['Склад'], nobody: false }],
  });
  expect((await world.admin.ok.get(`/events/${event.id}`)).eligibility.departments).toEqual(['Доменный цех', 'Склад']);
  expect(await signIn(successor)).toBe('unknown');
  expect((await holder.ok.get('/me')).name).toBe('Орлова Анна');
});

test('nobody is added twice when the portal withholds the personnel field', async () => {
  const { portal, world, sync, signIn, people } = await worldWithPortal({ BITRIX24_PERSONNEL_FIELD: 'UF_USR_NUMBER' });
  await aPerson(world, { name: 'Орлова Анна', personnelNumber: '00417' });
  const user = portal.hire({ LAST_NAME: 'Орлова', NAME: 'Анна' });
  expect(await sync()).toMatchObject({ state: 'failed', error: 'no_personnel_numbers' });
  expect(await signIn(user)).toBe('unknown');

  user.UF_USR_NUMBER = '00417';
  expect(await sync()).toMatchObject({ state: 'done', counts: { added: 0 } });
  expect(await people()).toHaveLength(1);
});

test.each([
  [{}, { state: 'failed', error: 'other_host' }],
  [{ BITRIX24_LINKS_HOST: 'old.example.com' }, { state: 'done', counts: { added: 0 } }],
])('a portal that has moved adds nobody twice, with the settings %o', async (env, result) => {
  const { portal, world, sync, people } = await worldWithPortal(env);
  portal.hire();
  await sync();
  await world.db.updateTable('identities').set({ issuer: 'bitrix24:old.example.com' }).execute();
  expect(await sync()).toMatchObject(result);
  expect(await people()).toHaveLength(1);
});

test('a shared computer is never sent to the portal, which would let in whoever used it last', async () => {
  const { world } = await worldWithPortal();
  const away = await world.nobody.get('/sign-in/bitrix24/start?kiosk=true');
  expect(away.headers.location).toBe(`${world.url}/sign-in?problem=shared&next=%2F`);
  expect(away.headers['set-cookie']).toBeUndefined();
  expect((await world.nobody.ok.get('/sign-in')).providers).toMatchObject([{ id: 'bitrix24', kiosk: false }]);
});

test("employees sign in through the portal; its guests and another portal's users do not", async () => {
  const { portal, sync, signIn, people } = await worldWithPortal();
  const synced = portal.hire();
  await sync();
  expect(await signIn(synced)).toBe('Иванов Имя1');
  expect(await signIn(portal.hire())).toBe('Иванов Имя2');
  expect(await signIn(portal.hire({ USER_TYPE: 'extranet', UF_DEPARTMENT: [] }))).toBe('failed');
  portal.memberId = 'another-portal';
  expect(await signIn(synced)).toBe('failed');
  expect(await people()).toHaveLength(2);
});

test('a sync does not bring an erased person back', async () => {
  const { portal, world, sync, people } = await worldWithPortal();
  portal.hire();
  portal.hire();
  await sync();
  const [erased, kept] = await people();
  await world.admin.ok.post(`/people/${erased.id}/erase`);
  expect((await sync()).counts).toMatchObject({ added: 0, unchanged: 1 });
  expect(await people()).toEqual([kept]);
});

test('notices arrive as portal notifications, outlast its limits, and spare a call', async () => {
  const { portal, world, sync, people } = await worldWithPortal({ BITRIX24_NOTIFY: 'true' });
  portal.hire();
  await sync();
  const [linked] = await people();
  const unlinked = await aPerson(world);
  const slot = await (await anEvent(world, { service: { name: '[URL=x]Массаж[/URL]' } })).slot({ capacity: 2 });
  for (const { id } of [linked, unlinked]) await world.admin.ok.post('/bookings', { slotId: slot.id, personId: id });
  await world.admin.ok.post(`/slots/${slot.id}/withdraw`);

  portal.interfere = () => [503, { error: 'QUERY_LIMIT_EXCEEDED' }];
  await world.settle();
  portal.interfere = () => undefined;
  world.clock.advance('PT1M');
  expect(await callsAskedFor(world)).toEqual([[unlinked.id, 'withdrawn_waiting']]);
  expect(portal.notifications).toEqual([
    { USER_ID: 1, MESSAGE: expect.stringContaining('[B]Вы записаны: ［URL=x］Массаж［/URL］, 5 апреля, 10:00[/B]') },
    { USER_ID: 1, MESSAGE: expect.stringContaining('Организатор отменил запись') },
  ]);
});
