import { expect, test } from 'vitest';
import { anEvent, aPerson, staffMember } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';

/** An event for the plant and for one named clerk. Its second location takes only those who work in Tula. */
async function aPlant() {
  const world = await startWorld();
  const { post } = world.admin.ok;
  const add = (name, department, workplace) => aPerson(world, { name: `${name} Orlov`, department, workplace });
  const people = {
    smith: await add('Smith', 'Plant / Forge', 'Lipetsk'),
    turner: await add('Turner', 'Plant', 'Tula'),
    clerk: await add('Clerk', 'Office', 'Tula'),
    director: await add('Director', 'Board', 'Moscow'),
  };
  const team = await post('/teams', { name: 'Clinic' });
  const eligibility = { departments: ['Plant'], personIds: [people.clerk.id] };
  const event = await anEvent(world, { teamId: team.id, eligibility });
  const tula = await event.addLocation({ eligibility: { workplaces: ['Tula'] } });
  return { world, team, event, tula, people };
}

async function found(staff, query = { search: 'orlov' }) {
  const { items } = await staff.ok.get(`/people/lookup?${new URLSearchParams(query)}`);
  return items.map(({ name }) => name.split(' ')[0]).join();
}

test.each(['admin', 'moderator', 'reception', 'manager'])(
  'the role %s finds only members who could book within its scope',
  async (role) => {
    const { world, team, event, tula, people } = await aPlant();
    const idle = await world.admin.ok.post('/teams', { name: 'No events' });
    const ids = Object.values(people).map(({ id }) => id);
    for (const [scope, expected] of [
      [{}, 'Clerk,Director,Smith,Turner'],
      [{ teamId: team.id }, 'Clerk,Smith,Turner'],
      [{ eventId: event.id }, 'Clerk,Smith,Turner'],
      [{ locationId: tula.id }, 'Clerk,Turner'],
      [{ teamId: idle.id }, ''],
    ]) {
      const staff = await staffMember(world, role, scope);
      expect([await found(staff), await found(staff, { ids })]).toEqual([expected, expected]);
    }
  },
);

test("a service's rules count, and someone who has booked is found after the rules have changed", async () => {
  const { world, event, people } = await aPlant();
  const staff = await staffMember(world, 'reception', { eventId: event.id });
  await people.smith.ok.post('/bookings', { slotId: (await event.slot()).id });
  await world.admin.ok.patch(`/services/${event.service.id}`, { eligibility: { departments: ['Office'] } });
  expect(await found(staff)).toBe('Clerk,Smith');
  await world.admin.ok.patch(`/events/${event.id}`, { status: 'archived' });
  expect(await found(staff)).toBe('Smith');
});

test('whoever sets the rules finds any other member by name, but cannot list them', async () => {
  const { world, event } = await aPlant();
  const moderator = await staffMember(world, 'moderator', { eventId: event.id });
  const reception = await staffMember(world, 'reception', { eventId: event.id });
  for (const search of ['Director', 'Direc Orlov', 'orlov orlov'])
    expect(await found(moderator, { search, anyMember: true })).not.toContain('Director');
  const asked = { search: 'orlov director', anyMember: true };
  expect([await found(moderator, asked), await found(reception, asked)]).toEqual(['Director', '']);
});

test('staff who set no rules see only the departments and workplaces of the members they could find', async () => {
  const { world, tula } = await aPlant();
  const reception = await staffMember(world, 'reception', { locationId: tula.id });
  const listed = async (path) => (await reception.ok.get(path)).items.map(({ name, people }) => `${name} ${people}`);
  expect(await listed('/departments')).toEqual(['Office 1', 'Plant 1']);
  expect(await listed('/workplaces')).toEqual(['Tula 2']);
});
