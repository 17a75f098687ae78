import { expect, test } from 'vitest';
import { book } from '../seats/steps.ts';
import { anEvent, aPerson, staffMember } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';

test("the audit log says who changed or exported what, within the reader's scope", async () => {
  const world = await startWorld();
  const team = await world.admin.ok.post('/teams', { name: 'Clinic' });
  const rivals = await world.admin.ok.post('/teams', { name: 'Club' });
  const event = await anEvent(world, { teamId: team.id });
  const [ours, theirs] = [
    await staffMember(world, 'admin', { teamId: team.id }),
    await staffMember(world, 'admin', { teamId: rivals.id }),
  ];
  await book(await aPerson(world, { name: 'Алёна Ким' }), await event.slot());
  world.clock.advance('PT1H');
  await ours.ok.patch(`/services/${event.service.id}`, { name: 'ECG' });
  await ours.ok.get(`/events/${event.id}/export?format=csv`);
  const read = async (query, as = ours) => (await as.ok.get(`/audit?${new URLSearchParams(query)}`)).items;

  const latest = [
    { kind: 'bookings.exported', actorKind: 'person', actorName: ours.name, eventTitle: 'Health week' },
    { kind: 'service.updated', actorName: ours.name, subjectName: 'ECG' },
  ];
  expect(await read({ from: world.clock.now().toISOString() })).toMatchObject(latest);
  expect(await read({ actorId: ours.id })).toMatchObject(latest);
  expect(await read({ exports: true })).toMatchObject([latest[0]]);
  expect(await read({ search: 'алена' })).toMatchObject([{ kind: 'booking.created', personName: 'Алёна Ким' }]);
  expect(await read({ kind: 'event.,slots.added' })).toMatchObject([
    { kind: 'slots.added' },
    { actorKind: 'admin_token' },
  ]);
  const { next } = await ours.ok.get('/audit?limit=1');
  expect(await read({ limit: 1, cursor: next })).toMatchObject([latest[1]]);

  for (const query of [{ eventId: event.id }, { search: 'алена' }, { exports: true }])
    expect(await read(query, theirs)).toEqual([]);
  expect((await (await staffMember(world, 'moderator')).get('/audit')).status).toBe(403);
});
