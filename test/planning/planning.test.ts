import { expect, test } from 'vitest';
import { aPerson, somePeople, staffMember } from '../support/builders.ts';
import { picked, planning, times } from './steps.ts';

const BERLIN = { location: { name: 'Berlin', timeZone: 'Europe/Berlin' } };

test('a weekly 13:00 shift is at 13:00 on both sides of a clock change, and a skipped time is refused by name', async () => {
  const { world, path, pattern, generate, calendar } = await planning(BERLIN);
  const sundays = { firstDate: '2027-03-21', lastDate: '2027-04-04', weekdays: [7], minutes: 60 };
  await generate({ ...sundays, from: '13:00', to: '14:00' });
  expect((await world.admin.ok.get(`${path}/slots`)).items.map(({ start }) => start)).toEqual([
    '2027-03-21T12:00:00.000Z',
    '2027-03-28T11:00:00.000Z',
    '2027-04-04T11:00:00.000Z',
  ]);
  expect(times(await calendar({ firstDate: '2027-03-21', days: 15 }))).toEqual([
    '03-21 13:00',
    '03-28 13:00',
    '04-04 13:00',
  ]);

  const { body } = await world.admin.post(
    `${path}/slots/generate`,
    pattern({ ...sundays, from: '02:30', to: '05:00' }),
  );
  expect(body).toMatchObject({
    status: 400,
    when: '2027-03-28 02:30',
    timeZone: 'Europe/Berlin',
    fields: [{ field: 'from' }],
  });

  const [first] = await calendar({ firstDate: '2027-03-21', days: 1 });
  await world.admin.ok.post(`${path}/slots/edit`, { slots: picked([first]), shiftMinutes: 8 * 1440 });
  expect(times(await calendar({ firstDate: '2027-03-29', days: 1 }))).toEqual(['03-29 13:00']);
});

test('the generator previews without saving, adds nothing twice, and shows who is busy', async () => {
  const { world, event, path, pattern, resource, generate, calendar } = await planning();
  const resourceIds = [await resource('Orlov')];
  const preview = (more) =>
    world.admin.ok.post(`${path}/slots/generate?dryRun=true`, pattern({ resourceIds, ...more }));
  expect(await preview({ capacity: 2 })).toMatchObject({
    slots: 3,
    places: 6,
    clashes: 0,
    days: [{ date: '2027-04-05' }],
  });
  expect(await calendar()).toEqual([]);
  await generate({ resourceIds });
  expect(await generate({ resourceIds, to: '10:20' })).toMatchObject({ slots: 1, existing: 3 });

  const clashing = { serviceId: (await event.addService()).id, from: '10:10', to: '10:50' };
  expect((await preview(clashing)).days[0].visits).toMatchObject([
    { from: '10:10', busyResourceIds: resourceIds },
    { from: '10:30', busyResourceIds: [] },
  ]);
  expect((await world.admin.post(`${path}/slots/generate`, pattern({ resourceIds, ...clashing }))).body.code).toBe(
    'resource_busy',
  );
  expect(await calendar()).toHaveLength(4);

  const team = await world.admin.ok.post('/teams', { name: 'Others' });
  const foreign = pattern({ resourceIds: [await resource('Theirs', { teamId: team.id })] });
  expect((await world.admin.post(`${path}/slots/generate?dryRun=true`, foreign)).status).toBe(400);
});

test("the calendar goes by each location's own dates, shows a course in every week, and counts what is taken", async () => {
  const { world, event, path, resource, generate, calendar } = await planning();
  const east = await event.addLocation({ timeZone: 'Asia/Kamchatka' });
  const coach = await resource('Anna');
  await generate({ locationId: east.id, from: '00:00', to: '00:20' });
  await generate({
    lastDate: '2027-04-26',
    weekdays: [1],
    exceptDates: ['2027-04-19'],
    minutes: 60,
    course: true,
    capacity: 8,
    resourceIds: [coach],
  });
  const [course] = await calendar({ resourceId: coach });
  await (await aPerson(world)).ok.post('/bookings', { slotId: course.id });

  expect(times(await calendar({ locationId: east.id, days: 1 }))).toEqual(['04-05 00:00']);
  expect(await calendar({ firstDate: '2027-04-04', days: 1 })).toEqual([]);
  expect(await calendar({ firstDate: '2027-04-12' })).toMatchObject([{ id: course.id, capacity: 8, taken: 1 }]);
  expect(await calendar({ firstDate: '2027-04-19' })).toEqual([]);
  const { links } = await world.admin.ok.get(`${path}/calendar/outline`);
  expect(Object.fromEntries(links.map(({ locationId, resourceIds }) => [locationId, resourceIds]))).toEqual({
    [east.id]: [],
    [event.location.id]: [coach],
  });
});

test('a bulk edit is all or nothing, and the second moderator is told that theirs is stale', async () => {
  const { world, path, resource, generate, calendar } = await planning();
  const [orlov, frolov, room] = [
    await resource('Orlov'),
    await resource('Frolov'),
    await resource('101', { kind: 'room' }),
  ];
  await generate({ capacity: 2, resourceIds: [orlov, room] });
  const slots = await calendar();
  for (const person of await somePeople(world, 2)) await person.ok.post('/bookings', { slotId: slots[2].id });
  const edit = async (change) =>
    (await world.admin.post(`${path}/slots/edit`, { slots: picked(slots), ...change })).body;

  expect(await edit({ capacity: 1 })).toMatchObject({ code: 'wrong_state', reason: 'below_booked' });
  expect(await edit({ shiftMinutes: -10 * 1440 })).toMatchObject({ code: 'too_late' });
  expect(await edit({ capacity: 3, shiftMinutes: 10, specialistIds: [frolov] })).toEqual({ slots: 3 });
  expect(await edit({ capacity: 5 })).toMatchObject({ code: 'stale' });
  expect((await world.admin.post(`${path}/slots/remove`, { slots: picked(slots) })).body.code).toBe('stale');

  const edited = await calendar();
  expect(times(edited)).toEqual(['04-05 09:10', '04-05 09:30', '04-05 09:50']);
  expect(edited.map(({ capacity, resourceIds }) => [capacity, resourceIds.sort()])).toEqual(
    Array(3).fill([3, [frolov, room].sort()]),
  );

  expect((await world.admin.post(`${path}/slots/remove`, { slots: picked(edited) })).body.code).toBe('wrong_state');
  await world.admin.ok.post(`${path}/slots/remove`, { slots: picked(edited), withdrawBooked: true });
  expect(await calendar()).toMatchObject([{ id: slots[2].id, withdrawn: true }]);
});

test('a moderator of one location sees and plans only there', async () => {
  const { world, event, path, pattern, generate, calendar } = await planning();
  const far = await event.addLocation();
  await generate({ locationId: far.id });
  expect((await world.admin.ok.get(`${path}/calendar/outline`)).days).toHaveLength(1);
  const moderator = await staffMember(world, 'moderator', { locationId: event.location.id });
  const theirs = picked(await calendar());

  await moderator.ok.post(`${path}/slots/generate`, pattern());
  expect((await calendar({}, moderator)).map(({ locationId }) => locationId)).toEqual(Array(3).fill(event.location.id));
  expect((await moderator.ok.get(`${path}/calendar/outline`)).days).toEqual([
    { locationId: event.location.id, dates: ['2027-04-05'] },
  ]);
  const refused = [
    await moderator.post(`${path}/slots/generate?dryRun=true`, pattern({ locationId: far.id })),
    await moderator.post(`${path}/slots/generate`, pattern({ locationId: far.id })),
    await moderator.post(`${path}/slots/edit`, { slots: theirs, capacity: 2 }),
    await moderator.post(`${path}/slots/remove`, { slots: theirs }),
    await moderator.post(`${path}/copy`, { title: 'Mine' }),
  ];
  expect(refused.map(({ status }) => status)).toEqual(Array(5).fill(404));
});

test('a copy is a draft with the same wall-clock times on new dates and no bookings; a refused one leaves nothing', async () => {
  const { world, path, resource, generate, calendar } = await planning({
    ...BERLIN,
    opensAt: '2027-04-01T10:00:00+02:00',
    maxPerPerson: 2,
  });
  await generate({ resourceIds: [await resource('Orlov')] });
  await (await aPerson(world)).ok.post('/bookings', { slotId: (await calendar())[0].id });
  const { get, post } = world.admin.ok;

  expect((await world.admin.post(`${path}/copy`, { title: 'Twin', firstDate: '2027-04-05' })).body.code).toBe(
    'resource_busy',
  );
  expect((await get('/events?staff=true')).items).toHaveLength(1);
  expect((await post(`${path}/copy`, { title: 'Twin', firstDate: '2027-04-05', withoutResources: true })).slots).toBe(
    3,
  );

  const { id } = await post(`${path}/copy`, { title: 'Autumn', firstDate: '2027-11-08' });
  expect(await get(`/events/${id}`)).toMatchObject({
    status: 'draft',
    maxPerPerson: 2,
    opensAt: '2027-11-04T09:00:00.000Z',
  });
  expect((await get(`/events/${id}/slots`)).items[0]).toMatchObject({ start: '2027-11-08T08:00:00.000Z', free: 1 });
});
