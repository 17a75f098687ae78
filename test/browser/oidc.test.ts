import { expect, test } from 'vitest';
import { openPage, see } from '../support/browser.ts';
import { aPerson } from '../support/builders.ts';
import { startOidc } from '../support/oidc.ts';
import { freePort, startWorld } from '../support/world.ts';

const ACCOUNTS = {
  anna: { name: 'Anna E.', employee_number: '00417', department: 'Plant / Shop 2', office: 'Lipetsk' },
  successor: { name: 'Oleg Frolov', employee_number: '00417' },
  newcomer: { name: 'Newcomer', employee_number: '900', email: 'boris@example.com', email_verified: false },
  boris: { name: 'Boris', email: 'boris@example.com', email_verified: true },
  unverified: { name: 'Boris Zhukov', email: 'boris@example.com', email_verified: false },
  shared: { name: 'Vera', email: 'shop@example.com', email_verified: true },
  leaver: { name: 'Leaver', employee_number: '13' },
};

test('people sign in through their company under a path, and are never linked by an unverified or shared address', async () => {
  const oidc = await startOidc(ACCOUNTS);
  const PORT = String(await freePort());
  const world = await startWorld({
    listen: true,
    env: { ...oidc.env, PORT, BASE_URL: `http://127.0.0.1:${PORT}/booking` },
  });
  oidc.register(world);
  const anna = await aPerson(world, { name: 'Anna Yolkina', personnelNumber: '00417', department: 'Plant / Shop 1' });
  await aPerson(world, { name: 'Boris Zhukov', email: 'boris@example.com' });
  for (const name of ['Vera', 'Gleb']) await aPerson(world, { name, email: 'shop@example.com' });
  await world.admin.ok.patch(`/people/${(await aPerson(world, { personnelNumber: '13' })).id}`, { active: false });

  const page = await openPage(world, '/account', { width: 390 });
  async function signIn(account) {
    await page.getByRole('link', { name: 'Sign in with Acme' }).click();
    await page.getByLabel('Account').fill(account);
    await page.getByRole('button', { name: 'Enter' }).click();
  }
  async function expectOutcome(account, words) {
    await page.context().clearCookies();
    await page.goto(`${world.url}/sign-in?next=/account`);
    await signIn(account);
    await see(page, words);
  }

  await signIn('successor');
  await see(page, 'not in the list of people');
  await expectOutcome('anna', 'Signed in as Anna Yolkina');
  expect(page.url()).toBe(`${world.url}/account`);
  expect(await world.admin.ok.get(`/people/${anna.id}`)).toMatchObject({
    department: 'Plant / Shop 2',
    workplace: 'Lipetsk',
  });

  // The provider is asked again the next day, in case it has switched the account off.
  const signedInAt = world.clock.now();
  world.clock.advance('PT12H');
  await page.reload();
  await page.getByRole('link', { name: 'Sign in with Acme' }).waitFor();
  world.clock.set(signedInAt);

  await expectOutcome('anna', 'Signed in as Anna Yolkina');
  await expectOutcome('unverified', 'not in the list of people');
  await expectOutcome('shared', 'not in the list of people');
  await expectOutcome('leaver', 'has been switched off');
  await expectOutcome('refused by the provider', 'did not work');
  await expectOutcome('newcomer', 'Signed in as Newcomer');
  await expectOutcome('boris', 'Signed in as Boris Zhukov');
  expect((await world.admin.ok.get('/people?search=newcomer')).items).toMatchObject([
    { personnelNumber: '900', email: null },
  ]);

  // A shared computer asks again although the provider remembers Boris.
  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.waitForURL(`${world.url}/`);
  await page.goto(`${world.url}/sign-in?kiosk=1`);
  await signIn('anna');
  await page.getByRole('button', { name: 'Leave Acme' }).click();
  await see(page, 'Signed in as Anna Yolkina');

  // Nor does the provider remember Anna for whoever comes next, even if they do not say that the computer is shared.
  await page.goto(`${world.url}/api/v1/sign-in/oidc/start`);
  await page.getByLabel('Account').waitFor();
});

test('a provider that cannot sign anyone out is not used on a shared computer', async () => {
  const oidc = await startOidc(ACCOUNTS, { signsOut: false });
  const world = await startWorld({ env: oidc.env });
  oidc.register(world);
  const start = await world.nobody.get('/sign-in/oidc/start?kiosk=true');
  expect(start.headers.location).toBe(`${world.url}/sign-in?problem=shared&next=%2F`);
  expect((await world.nobody.ok.get('/sign-in')).providers).toMatchObject([{ id: 'oidc', kiosk: false }]);
});

test('a way back that this browser did not start signs nobody in, and `next` never leaves the site', async () => {
  const oidc = await startOidc(ACCOUNTS);
  const world = await startWorld({ env: oidc.env });
  oidc.register(world);
  const start = await world.nobody.get('/sign-in/oidc/start?next=//example.com');
  expect(new URL(start.headers.location).searchParams.get('code_challenge_method')).toBe('S256');
  const [cookie] = String(start.headers['set-cookie']).split(';');
  for (const headers of [{}, { cookie }]) {
    const back = await world.nobody.get('/sign-in/oidc/callback?code=a&state=another', undefined, headers);
    expect(back.headers.location).toBe(`${world.url}/sign-in?problem=failed&next=%2F`);
    expect(back.headers['set-cookie']).toBeUndefined();
  }
});
