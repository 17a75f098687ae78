import { expect, test } from 'vitest';
import { staffMember } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';

test('a role shows in who is signed in', async () => {
  const world = await startWorld();
  const team = await world.admin.ok.post('/teams', { name: 'Club' });
  const anna = await staffMember(world, 'moderator', { teamId: team.id });
  expect((await anna.ok.get('/me')).grants).toEqual([
    { role: 'moderator', teamId: team.id, eventId: null, locationId: null },
  ]);
  await world.admin.ok.post('/people', { name: 'A', department: 'A / B', workplace: 'L', phone: '8 900 000 00 01' });
  expect((await world.admin.ok.get('/people')).items[0]).toMatchObject({ department: 'A / B', phone: '+79000000001' });
});
