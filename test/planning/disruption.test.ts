import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anEvent, aPerson, somePeople, staffMember } from '../support/builders.ts';
import { picked, planning, times } from './steps.ts';

/** Dr Orlov has three visits on 5 April, and the first two are booked. */
async function illness(fields) {
  const steps = await planning(fields);
  const { world, path, resource, generate, calendar } = steps;
  const orlov = await resource('Orlov');
  await generate({ resourceIds: [orlov] });
  const slots = await calendar();
  const people = await somePeople(world, 2);
  for (const [at, person] of people.entries())
    person.booking = await person.ok.post('/bookings', { slotId: slots[at].id });
  const absence = { resourceId: orlov, firstDate: '2027-04-05', lastDate: '2027-04-05' };
  const impact = (more, as = world.admin) =>
    as.ok.get(`${path}/disruption?${new URLSearchParams({ ...absence, ...more })}`);
  return {
    ...steps,
    orlov,
    people,
    impact,
    async apply(remedy, { query = '', slots, as = world.admin, ...more } = {}) {
      const body = { ...absence, ...more, remedy, slots: picked(slots ?? (await impact(more)).slots) };
      return (await as.post(`${path}/disruption?${query}`, body)).body;
    },
    bookingOf: (person) => person.ok.get(`/bookings/${person.booking.id}`),
  };
}

const fates = ({ people }) => people.map(({ fate, to }) => (to ? `${fate} ${to.date.slice(5)} ${to.from}` : fate));

test('the moderator sees who is affected, who is free to stand in, and where else the doctor works', async () => {
  const { world, orlov, people, resource, generate, impact } = await illness();
  const [free, busy] = [await resource('Frolov'), await resource('Petrov')];
  await resource('101', { kind: 'room' });
  await generate({ resourceIds: [busy], from: '09:50', to: '10:10' });
  const other = await anEvent(world, { title: 'Flu shots' });
  await other.slot({ start: '2027-04-05T15:00:00+03:00', resourceIds: [orlov] });

  expect(await impact()).toMatchObject({
    people: people.map(({ name }) => ({ name })),
    substituteIds: [free],
    otherEvents: [{ title: 'Flu shots' }],
  });
  const early = await impact({ from: '09:20', to: '09:40' });
  expect([times(early.slots), early.substituteIds.length, early.otherEvents]).toEqual([['04-05 09:20'], 2, []]);
  world.clock.set('2027-04-05T09:25:00+03:00');
  expect(times((await impact()).slots)).toEqual(['04-05 09:20', '04-05 09:40']);
});

test('a substitute keeps every booking, and a second moderator with the old picture is refused', async () => {
  const { people, resource, impact, apply, bookingOf } = await illness();
  const { slots } = await impact();
  expect(fates(await apply({ kind: 'substitute', resourceId: await resource('Frolov') }))).toEqual(['stays', 'stays']);
  expect(await apply({ kind: 'withdraw' }, { slots })).toMatchObject({ code: 'stale' });
  expect(await bookingOf(people[0])).toMatchObject({ status: 'confirmed', resources: [{ name: 'Frolov' }] });
});

test('a shift takes people along, and tells that the one who is busy then was rebooked', async () => {
  const { event, people, apply, bookingOf } = await illness();
  const dentist = await event.slot({
    serviceId: (await event.addService()).id,
    start: '2027-04-05T11:20:00+03:00',
    minutes: 10,
  });
  await people[1].ok.post('/bookings', { slotId: dentist.id });
  expect(fates(await apply({ kind: 'shift', minutes: 120 }))).toEqual(['shifted 04-05 11:00', 'rebooked 04-05 11:40']);
  expect((await bookingOf(people[0])).start).toBe('2027-04-05T08:00:00.000Z');
  expect((await bookingOf(people[1])).cancelReason).toBe('withdrawn');
});

test('people are moved to free slots as previewed, and whoever finds none heads the waitlist with their limit back', async () => {
  const { world, event, path, orlov, people, generate, calendar, apply, bookingOf } = await illness({
    maxPerPerson: 1,
  });
  const earlier = await aPerson(world);
  await earlier.ok.post('/waitlist', { serviceId: event.service.id, from: '2027-04-08T00:00:00Z' });
  await generate({ resourceIds: [orlov], firstDate: '2027-04-06', lastDate: '2027-04-06', to: '09:20' });

  const expected = ['moved 04-06 09:00', 'displaced'];
  expect(fates(await apply({ kind: 'move', reason: 'Ill' }, { query: 'dryRun=true' }))).toEqual(expected);
  expect((await calendar()).some(({ withdrawn }) => withdrawn)).toBe(false);
  expect(fates(await apply({ kind: 'move', reason: 'Ill' }))).toEqual(expected);

  expect(await bookingOf(people[0])).toMatchObject({ status: 'confirmed', start: '2027-04-06T06:00:00.000Z' });
  expect(await bookingOf(people[1])).toMatchObject({ status: 'cancelled', withdrawnReason: 'Ill' });
  expect((await world.admin.ok.get(`${path}/waitlist`)).items.map(({ personId }) => personId)).toEqual([
    people[1].id,
    earlier.id,
  ]);
  expect((await earlier.ok.get(`${path}/slots`)).items.filter(({ free }) => free > 0)).toEqual([]);
  const other = await event.slot({ serviceId: (await event.addService()).id });
  expect((await people[1].post('/bookings', { slotId: other.id })).status).toBe(201);
});

test('each person gets one message, and those with no mail become calls', async () => {
  const { world, people, generate, apply } = await illness();
  await generate({ from: '14:00', to: '14:20' });
  const noticesOf = async (person) => (await person.ok.get('/me/notices')).items.length;
  await world.settle();
  const before = await Promise.all(people.map(noticesOf));
  expect(fates(await apply({ kind: 'move' }))).toEqual(['moved 04-05 14:00', 'displaced']);
  await world.settle();
  expect(await Promise.all(people.map(noticesOf))).toEqual(before.map((count) => count + 1));
  expect((await world.admin.ok.get('/tasks?state=open')).items.map(({ kind }) => kind)).toEqual(['CALL', 'CALL']);
});

test('a move that a rule forbids leaves that one person to the waitlist, and the rest go ahead', async () => {
  const { event, people, apply } = await illness({ maxPerPerson: 1, limitPeriod: 'week' });
  await event.slot({ start: '2027-04-12T10:00:00+03:00', capacity: 2 });
  const sameWeek = await event.slot({ serviceId: (await event.addService()).id, start: '2027-04-13T10:00:00+03:00' });
  await people[0].ok.post('/bookings', { slotId: sameWeek.id });
  expect(fates(await apply({ kind: 'move' }))).toEqual(['displaced', 'moved 04-12 10:00']);
});

test('a course loses only the meeting within the absence', async () => {
  const { world, orlov, generate, calendar, apply } = await illness();
  await generate({ resourceIds: [orlov], firstDate: '2027-04-06', lastDate: '2027-04-08', minutes: 60, course: true });
  const course = async () => (await calendar()).at(-1);
  await (await aPerson(world)).ok.post('/bookings', { slotId: (await course()).id });
  expect((await apply({ kind: 'withdraw' }, { firstDate: '2027-04-07', lastDate: '2027-04-07' })).people).toMatchObject(
    [{ fate: 'shortened', from: { date: '2027-04-07' } }],
  );
  expect([times([await course()]), (await course()).taken]).toEqual([['04-06 09:00', '04-08 09:00'], 1]);
});

test('a moderator of another location neither sees nor changes these bookings', async () => {
  const { world, event, impact, apply } = await illness();
  const moderator = await staffMember(world, 'moderator', { locationId: (await event.addLocation()).id });
  expect(await impact({}, moderator)).toMatchObject({ slots: [], people: [] });
  expect(await apply({ kind: 'withdraw' }, { as: moderator })).toMatchObject({ status: 404 });
});

test('on the day, an earlier time is offered, a later one given, and whoever has arrived is asked', async () => {
  const { world, people, generate, calendar, apply } = await illness();
  const third = await aPerson(world);
  third.booking = await third.ok.post('/bookings', { slotId: (await calendar())[2].id });
  for (const [from, to] of [
    ['08:00', '08:20'],
    ['11:00', '11:40'],
  ])
    await generate({ from, to });
  world.clock.set('2027-04-05T07:03:00+03:00');
  await world.admin.ok.post(`/bookings/${third.booking.id}/attendance`, { attendance: 'arrived' });

  expect(fates(await apply({ kind: 'move' }))).toEqual([
    'offered 04-05 08:00',
    'moved 04-05 11:00',
    'offered 04-05 11:20',
  ]);
  expect(await world.admin.ok.get(`/bookings/${third.booking.id}`)).toMatchObject({ attendance: 'arrived' });
  expect(await world.admin.ok.get(`/bookings/${people[1].booking.id}`)).toMatchObject({ status: 'confirmed' });
});

test.each([
  [{ kind: 'withdraw' }, ['stays', 'displaced']],
  [{ kind: 'shift', minutes: 120 }, ['stays', 'shifted 04-05 11:20']],
  [{ kind: 'shift', minutes: 120, askFirst: false }, ['shifted 04-05 11:00', 'shifted 04-05 11:20']],
])('a visit that is under way is changed only with its person agreeing: %o', async (remedy, expected) => {
  const { world, people, apply } = await illness();
  const visit = `/bookings/${people[0].booking.id}`;
  world.clock.set('2027-04-05T09:05:00+03:00');
  await world.admin.ok.post(`${visit}/attendance`, { attendance: 'arrived' });
  expect(fates(await apply(remedy))).toEqual(expected);
  expect(await world.admin.ok.get(visit)).toMatchObject({ status: 'confirmed', attendance: 'arrived' });
});

test('a withdrawal tells whom the waitlist rebooked, and does nothing once its preview is out of date', async () => {
  const { world, people, generate, calendar, impact, apply } = await illness();
  for (const [from, to] of [
    ['07:00', '07:20'],
    ['10:00', '10:20'],
    ['15:00', '15:20'],
  ])
    await generate({ from, to });
  const preview = () => apply({ kind: 'withdraw' }, { query: 'dryRun=true' });
  const first = await preview();
  expect(fates(first)).toEqual(['rebooked 04-05 10:00', 'rebooked 04-05 07:00']);
  expect(first.people[0]).toMatchObject({ person: { name: people[0].name }, from: { from: '09:00' } });

  await (await aPerson(world)).ok.post('/bookings', { slotId: (await impact()).slots[2].id });
  expect(await apply({ kind: 'withdraw' }, { previewed: first.digest })).toMatchObject({
    code: 'stale',
    reason: 'bookings_changed',
  });
  expect((await calendar()).some(({ withdrawn }) => withdrawn)).toBe(false);
  const second = await preview();
  expect(fates(await apply({ kind: 'withdraw' }, { previewed: second.digest }))).toEqual(fates(second));
});

test('an absence is remembered until it is removed, and its slots can be given back', async () => {
  const { world, event, path, orlov, people, resource, generate, calendar, impact, apply } = await illness();
  const { get, post } = world.admin.ok;
  const frolov = await resource('Frolov');
  await generate({ resourceIds: [frolov], serviceId: (await event.addService()).id });
  const substitutes = async () => (await impact({ resourceId: frolov })).substituteIds;
  await apply({ kind: 'withdraw' }, { query: 'dryRun=true' });
  expect((await get(`${path}/absences`)).items).toEqual([]);
  await apply({ kind: 'withdraw' });
  expect(await substitutes()).toEqual([]);

  const slots = picked((await calendar()).filter(({ withdrawn }) => withdrawn));
  const preview = await post(`${path}/slots/restore?dryRun=true`, { slots });
  expect(preview.warnings.away).toMatchObject([{ resourceId: orlov, visits: 3, first: { from: '09:00' } }]);
  expect(fates(preview)).toEqual(['rebooked 04-05 09:00', 'rebooked 04-05 09:20']);

  const [{ id, ...noted }] = (await get(`${path}/absences`)).items;
  expect(noted).toEqual({
    resourceId: orlov,
    firstDate: '2027-04-05',
    from: '00:00',
    lastDate: '2027-04-05',
    to: '24:00',
  });
  const stranger = await staffMember(world, 'moderator', { locationId: (await event.addLocation()).id });
  expect((await stranger.ok.get(`${path}/absences`)).items).toEqual([]);
  expect((await stranger.post(`${path}/absences/remove`, { id })).status).toBe(404);
  expect((await stranger.post(`${path}/absences`, noted)).status).toBe(404);
  expect((await post(`${path}/absences`, noted)).id).toBe(id);
  await post(`${path}/absences/remove`, { id });
  expect(await substitutes()).toEqual([orlov]);

  await post(`${path}/slots/restore`, { slots, previewed: preview.digest });
  expect((await people[1].ok.get('/me/bookings?live=true')).items).toMatchObject([
    { status: 'confirmed', slotId: slots[1].id },
  ]);
});

test('nobody is moved to a colleague who is away too, and someone late is away only until they start', async () => {
  const { world, path, resource, generate, apply } = await illness();
  const resourceId = await resource('Frolov');
  await generate({ resourceIds: [resourceId] });
  await world.admin.ok.post(`${path}/absences`, {
    resourceId,
    firstDate: '2027-04-04',
    lastDate: '2027-04-05',
    to: '09:20',
  });
  expect(fates(await apply({ kind: 'move' }, { query: 'dryRun=true' }))).toEqual([
    'moved 04-05 09:20',
    'moved 04-05 09:40',
  ]);

  expect((await apply({ kind: 'shift', minutes: 90 })).warnings).toEqual({ past: 0, away: [] });
  world.clock.set('2027-04-05T10:00:00+03:00');
  expect((await world.admin.ok.get(`${path}/absences`)).items).toMatchObject([{ from: '00:00', to: '10:30' }]);
});

test('whatever the remedy, each person ends up with the place that the preview named', async () => {
  const { world } = await planning();
  const { get, post } = world.admin.ok;
  const people = await somePeople(world, 4);
  const aCase = fc.record({
    mode: fc.constantFrom('assign', 'offer', 'notify'),
    minNotice: fc.constantFrom('PT1H', 'P60D'),
    freeHours: fc.subarray([6, 8, 14, 17], { maxLength: 3 }),
    arrived: fc.nat(5),
    remedy: fc.constantFrom(
      { kind: 'move' },
      { kind: 'withdraw' },
      { kind: 'shift', minutes: -60 },
      { kind: 'shift', minutes: 30 },
    ),
  });
  const seen = new Set();
  for (const [run, given] of fc.sample(aCase, { seed: 20270405, numRuns: 12 }).entries()) {
    const { mode, minNotice, freeHours, arrived, remedy } = given;
    const date = `2027-04-${10 + run}`;
    const start = (hour) => `${date}T${String(hour).padStart(2, '0')}:00:00+03:00`;
    const event = await anEvent(world, { waitlist: { mode, minNotice } });
    const resourceId = (await post('/resources', { name: `Doctor ${run}` })).id;
    const slots = [];
    const personOf = new Map();
    for (const [at, person] of people.entries()) {
      slots.push(await event.slot({ start: start(9 + at), resourceIds: [resourceId] }));
      const { id } = await person.ok.post('/bookings', { slotId: slots[at].id });
      if (at === arrived) await post(`/bookings/${id}/attendance`, { attendance: 'arrived' });
      personOf.set(id, person.id);
    }
    for (const hour of freeHours) await event.slot({ start: start(hour) });

    const path = `/events/${event.id}`;
    const body = { resourceId, firstDate: date, lastDate: date, slots: picked(slots), remedy };
    const preview = await post(`${path}/disruption?dryRun=true`, body);
    await post(`${path}/disruption`, body);
    const { items } = await get(`${path}/bookings?live=true`);
    const promised = preview.people.flatMap(({ bookingId, fate, to }) => {
      seen.add(fate);
      const status = fate === 'offered' ? 'offered' : 'confirmed';
      return to ? `${personOf.get(bookingId)} ${status} ${Date.parse(`${to.date}T${to.from}+03:00`)}` : [];
    });
    expect(items.map(({ personId, status, start }) => `${personId} ${status} ${Date.parse(start)}`).sort()).toEqual(
      promised.sort(),
    );
  }
  expect([...seen]).toEqual(expect.arrayContaining(['moved', 'shifted', 'offered', 'displaced']));
});
