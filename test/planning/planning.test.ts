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

test('a copy leaves out withdrawn slots and extra places, and its first slot lands on the date given', async () => {
  const { world, path, generate, calendar } = await planning();
  await generate({ firstDate: '2027-04-04', lastDate: '2027-04-08', weekdays: [7, 2, 4], minutes: 60 });
  await world.admin.ok.post(`/slots/${(await calendar({ firstDate: '2027-04-04' }))[0].id}/withdraw`);
  const [{ id: slotId }] = await calendar();
  for (const { id: personId } of await somePeople(world, 2))
    await world.admin.ok.post('/bookings', { slotId, personId, extraPlace: true });
  const { id } = await world.admin.ok.post(`${path}/copy`, { title: 'Next', firstDate: '2027-04-13' });
  const { slots } = await world.admin.ok.get(`/events/${id}/calendar?firstDate=2027-04-12`);
  expect(times(slots)).toEqual(['04-13 09:00', '04-15 09:00']);
  expect(slots.map(({ capacity }) => capacity)).toEqual([1, 1]);
});

test('the generator, an edit and a copy warn of past dates and of an absence', async () => {
  const { world, path, pattern, resource, generate, calendar } = await planning();
  const { get, post } = world.admin.ok;
  const [orlov, frolov] = [await resource('Orlov'), await resource('Frolov')];
  await generate({ resourceIds: [orlov] });
  await post(`${path}/absences`, { resourceId: orlov, firstDate: '2027-04-06', from: '09:30', lastDate: '2027-04-06' });
  await post(`${path}/absences`, { resourceId: frolov, firstDate: '2027-04-05', lastDate: '2027-04-05' });
  const slots = picked(await calendar());
  const generating = (date) => pattern({ resourceIds: [orlov], firstDate: date, lastDate: date });
  const editing = async (change) => (await post(`${path}/slots/edit?dryRun=true`, { slots, ...change })).warnings;
  const onDate = async (date, days) => [
    (await post(`${path}/slots/generate?dryRun=true`, generating(date))).warnings,
    await editing({ shiftMinutes: days * 1440 }),
    await get(`${path}/copy/warnings?firstDate=${date}`),
  ];

  expect(await onDate('2027-03-29', -7)).toEqual(Array(3).fill({ past: 3, away: [] }));
  const away = [{ resourceId: orlov, visits: 2, first: { date: '2027-04-06', from: '09:20' } }];
  expect(await onDate('2027-04-06', 1)).toMatchObject(Array(3).fill({ past: 0, away }));
  expect((await editing({ specialistIds: [frolov] })).away).toMatchObject([{ resourceId: frolov, visits: 3 }]);
  expect(await editing({ capacity: 2 })).toEqual({ past: 0, away: [] });
});

test('a shift into another week tells who would pass the weekly limit, and a clash says when', async () => {
  const { world, path, generate, calendar } = await planning({ maxPerPerson: 1, limitPeriod: 'week' });
  await generate({ lastDate: '2027-04-12', weekdays: [1], minutes: 60, capacity: 2 });
  const [first, second] = await calendar({ days: 14 });
  const [anna, boris] = await somePeople(world, 2);
  const booking = await anna.ok.post('/bookings', { slotId: first.id });
  await boris.ok.post('/bookings', { slotId: first.id });
  await anna.ok.post('/bookings', { slotId: second.id });
  const shift = async (days) =>
    (await world.admin.post(`${path}/slots/edit?dryRun=true`, { slots: picked([first]), shiftMinutes: days * 1440 }))
      .body;
  const overLimit = async (days) =>
    (await shift(days)).people.filter((one) => one.overLimit).map(({ person }) => person.name);

  expect([await overLimit(1), await overLimit(8)]).toEqual([[], [anna.name]]);
  expect(await shift(7)).toMatchObject({ code: 'overlap', bookingId: booking.id, start: '2027-04-12T06:00:00.000Z' });
});

test('visits that have taken place outlast a withdrawal or a shift of their slots', async () => {
  const { world, path, generate, calendar } = await planning();
  await generate({ to: '09:40', capacity: 2 });
  await generate({ from: '08:00', to: '08:20', lastDate: '2027-04-07', course: true });
  const [course, over, underWay] = await calendar();
  const bookings = [];
  for (const { id } of [course, over, underWay, underWay])
    bookings.push((await (await aPerson(world)).ok.post('/bookings', { slotId: id })).id);
  world.clock.set('2027-04-05T09:25:00+03:00');
  const { get, post } = world.admin.ok;
  await post(`/bookings/${bookings[2]}/attendance`, { attendance: 'arrived' });

  for (const { id } of [course, over, underWay])
    expect((await world.admin.post(`/slots/${id}/withdraw`)).body).toMatchObject({
      code: 'too_late',
      reason: 'took_place',
    });
  await post(`${path}/slots/edit`, { slots: picked([course]), shiftMinutes: 60 });
  expect(times(await calendar()).slice(0, 3)).toEqual(['04-05 08:00', '04-06 09:00', '04-07 09:00']);

  const removal = { slots: picked(await calendar()), withdrawBooked: true };
  expect(await post(`${path}/slots/remove`, removal)).toEqual({ slots: 2, kept: 1 });
  expect(times(await calendar())).toEqual(['04-05 08:00', '04-05 09:00', '04-05 09:20']);
  const statuses = await Promise.all(bookings.map(async (id) => (await get(`/bookings/${id}`)).status));
  expect(statuses).toEqual(['confirmed', 'confirmed', 'confirmed', 'cancelled']);
});
