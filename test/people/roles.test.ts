import { expect, test } from 'vitest';
import { anEvent, aPerson, staffMember } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';

const rolesOf = async (world, person) => (await world.admin.ok.get(`/roles?personId=${person.id}`)).items;

async function aClub(world) {
  const team = await world.admin.ok.post('/teams', { name: 'Club' });
  return { team, event: await anEvent(world, { teamId: team.id }) };
}

test('nobody grants a role or makes a token beyond their own scope', async () => {
  const world = await startWorld();
  const [own, other] = [await aClub(world), await aClub(world)];
  const person = await aPerson(world);
  const ladder = [{}, { teamId: own.team.id }, { eventId: own.event.id }, { locationId: own.event.location.id }];
  const foreign = [
    { teamId: other.team.id },
    { eventId: other.event.id },
    { teamId: own.team.id, eventId: other.event.id },
    { eventId: own.event.id, locationId: other.event.location.id },
  ];

  for (const [rung, held] of ladder.entries()) {
    const admin = await staffMember(world, 'admin', held);
    const token = world.as((await admin.ok.post('/tokens', { name: 'Own', role: 'admin', ...held })).token);
    const attempts = async (scope) => [
      (await admin.post('/roles', { personId: person.id, role: 'reception', ...scope })).status,
      (await token.post('/roles', { personId: person.id, role: 'reception', ...scope })).status,
      (await admin.post('/tokens', { name: 'Script', role: 'reception', ...scope })).status,
    ];
    for (const [wanted, scope] of ladder.entries()) {
      expect(await attempts(scope)).toEqual(Array(3).fill(wanted >= rung ? 201 : wanted === 0 ? 403 : 404));
    }
    if (rung > 0) for (const scope of foreign) expect(await attempts(scope)).toEqual([404, 404, 404]);
    expect((await token.post('/tokens', { name: 'Heir', role: 'admin', ...held })).status).toBe(403);
    expect((await admin.ok.get(`/roles?personId=${person.id}`)).items).toHaveLength(ladder.length - rung);
  }
});

test('a token has its role, is stored only as a hash, and ends when revoked or with its maker', async () => {
  const world = await startWorld();
  const { team, event } = await aClub(world);
  const admin = await staffMember(world, 'admin', { teamId: team.id });
  const make = () => admin.ok.post('/tokens', { name: 'Clinic', role: 'moderator', eventId: event.id });
  const [first, second] = [await make(), await make()];
  const read = async ({ token }) => (await world.as(token).get(`/events/${event.id}/bookings`)).status;
  expect(await read(first)).toBe(200);
  expect((await world.as(first.token).get('/roles')).status).toBe(403);
  const everywhere = [await admin.ok.get('/tokens'), await world.db.selectFrom('apiTokens').selectAll().execute()];
  expect(JSON.stringify(everywhere)).not.toContain(first.token);

  await admin.ok.delete(`/tokens/${first.id}`);
  expect([await read(first), await read(second)]).toEqual([401, 200]);
  await world.admin.ok.patch(`/people/${admin.id}`, { active: false });
  expect(await read(second)).toBe(401);
  await world.admin.ok.patch(`/people/${admin.id}`, { active: true });
  expect(await read(second)).toBe(200);
  await world.admin.ok.delete(`/roles/${(await rolesOf(world, admin))[0].id}`);
  expect(await read(second)).toBe(401);
});

test('the last administrator stays, even when two remove each other at once', async () => {
  const world = await startWorld({ connections: 4 });
  const [anna, boris] = [await staffMember(world, 'admin'), await staffMember(world, 'admin')];
  const [role] = await rolesOf(world, anna);
  const answers = await Promise.all([
    world.admin.delete(`/roles/${role.id}`),
    world.admin.patch(`/people/${boris.id}`, { active: false }),
  ]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);

  const last = answers[0].status === 200 ? boris : anna;
  expect((await last.delete(`/roles/${(await rolesOf(world, last))[0].id}`)).body.reason).toBe('last_admin');
  expect((await last.patch(`/people/${last.id}`, { active: false })).body.reason).toBe('last_admin');
  expect((await last.post(`/people/${last.id}/erase`)).body.reason).toBe('last_admin');
});

test('every way of taking access away ends an open live stream', async () => {
  const world = await startWorld({ listen: true });
  const event = await anEvent(world);
  await staffMember(world, 'admin');
  const ways = [
    async (person) => world.admin.ok.delete(`/roles/${(await rolesOf(world, person))[0].id}`),
    (person) => world.admin.ok.patch(`/people/${person.id}`, { active: false }),
    (person) => world.admin.ok.post(`/people/${person.id}/personal-code`, { resetAccess: true }),
    (person) => person.ok.post('/sessions/sign-out'),
    () => (world.clock.advance('PT720H'), world.settle()),
  ];
  for (const takeAway of ways) {
    const person = await staffMember(world, 'manager', { eventId: event.id });
    const url = `${world.url}/api/v1/desk/live`;
    const open = () => fetch(url, { headers: { authorization: `Bearer ${person.token}` } });
    const stream = await open();
    expect(stream.status).toBe(200);
    await takeAway(person);
    await stream.text();
    expect([401, 403]).toContain((await open()).status);
  }
});

test('a team is deleted only when it owns nothing', async () => {
  const world = await startWorld();
  const { team } = await aClub(world);
  const empty = await world.admin.ok.post('/teams', { name: 'Empty' });
  expect((await world.admin.delete(`/teams/${team.id}`)).body.reason).toBe('team_in_use');
  const moderator = await staffMember(world, 'moderator', { teamId: team.id });
  expect((await moderator.ok.get('/teams')).items).toEqual([team]);
  await world.admin.ok.delete(`/teams/${empty.id}`);
  expect((await world.admin.ok.get('/teams')).items).toEqual([team]);
});
