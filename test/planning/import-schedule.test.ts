import { expect, test } from 'vitest';
import { anEvent, aPerson, somePeople, staffMember } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';
import { faultsOf, sample, scheduleFile, slotCounts as counts } from './files.ts';

async function importing(fields) {
  const world = await startWorld();
  const event = await anEvent(world, fields);
  const send = (file, query = '', as = world.admin) => as.post(`/events/${event.id}/imports/schedule?${query}`, file);
  const list = async (what, query = '') => (await world.admin.ok.get(`/events/${event.id}/${what}?${query}`)).items;
  return { world, event, send, list };
}

test('the health week is previewed, imported, imported again, and comes back from its own exports', async () => {
  const world = await startWorld();
  const { get, post } = world.admin.ok;
  const event = await post('/events', { title: 'Health week' });
  const path = `/events/${event.id}/imports/schedule`;

  const { preview, ...previewed } = await post(`${path}?dryRun=true`, sample('schedule'));
  expect(previewed).toEqual(counts(1366, 0, 0, 0));
  expect([preview.newLocations.length, preview.newServices.length, preview.lines.length]).toEqual([9, 40, 120]);
  expect((await get(`/events/${event.id}/locations`)).items).toEqual([]);

  expect(await post(`${path}?filename=week.csv`, sample('schedule'))).toEqual(counts(1366, 0, 0, 0));
  const slots = await world.db.selectFrom('slots').select('capacity').execute();
  expect(slots.reduce((sum, { capacity }) => sum + capacity, 0)).toBe(1960);
  const zarinsk = (await get(`/events/${event.id}/locations`)).items.find(({ name }) => name.startsWith('Заринск'));
  const neurologist = (await get(`/events/${event.id}/services`)).items.find(({ name }) => name === 'Невролог');
  const sunday = await get(`/events/${event.id}/slots?locationId=${zarinsk.id}&serviceId=${neurologist.id}`);
  expect(sunday.items[0].start).toBe('2027-04-11T02:00:00.000Z');

  expect(await post(path, sample('schedule'))).toEqual(counts(0, 0, 0, 1366));
  for (const query of ['format=csv&language=ru', 'format=csv&language=en', 'format=xlsx&language=ru']) {
    const { bytes } = await world.admin.get(`/events/${event.id}/schedule/export?${query}`);
    expect(await post(path, bytes), query).toEqual(counts(0, 0, 0, 1366));
  }
});

test('a course, a night, two specialists and a name like a formula survive an export into another installation', async () => {
  const { world, event } = await importing({ service: { name: '=Yoga, "hot"' } });
  const resource = async (fields) => (await world.admin.ok.post('/resources', fields)).id;
  const resourceIds = [
    await resource({ name: 'Anna' }),
    await resource({ name: 'Boris' }),
    await resource({ name: '007', kind: 'room' }),
  ];
  const meeting = (day) => ({ start: `2027-04-${day}T13:00:00+03:00`, end: `2027-04-${day}T14:00:00+03:00` });
  await event.slot({ dates: [meeting(12), meeting(19)], capacity: 8, resourceIds });
  await event.slot({ start: '2027-04-05T22:00:00+03:00', minutes: 240 });
  await event.slot({ start: '2027-04-06T23:30:00+03:00' });
  const exported = async (from, id, format) =>
    (await from.admin.get(`/events/${id}/schedule/export?format=${format}&language=en`)).bytes;
  const csv = await exported(world, event.id, 'csv');
  expect(await world.admin.ok.post(`/events/${event.id}/imports/schedule`, csv)).toEqual(counts(0, 0, 0, 3));

  const other = await importing();
  expect((await other.send(await exported(world, event.id, 'xlsx'))).body).toEqual(counts(3, 0, 0, 0));
  expect(String(await exported(other.world, other.event.id, 'csv'))).toBe(String(csv));
});

test('the template can be imported as it is', async () => {
  const { world, send } = await importing();
  const { bytes } = await world.admin.get('/imports/schedule/template?format=csv&language=ru');
  expect((await send(bytes)).body).toEqual(counts(12, 0, 0, 0));
});

test('a changed file removes only imported slots within its locations and dates', async () => {
  const { event, send, list } = await importing();
  await send(scheduleFile({}, { date: '06.04.2027' }, { location: 'Kaluga', specialist: 'Frolov' }));
  const byHand = await event.slot({ start: '2027-04-05T15:00:00+03:00' });

  const changed = scheduleFile(
    { from: '9:20', to: '9:40' },
    { specialist: ' ОРЛОВ', from: '11:00', to: '11:20' },
    { specialist: 'ORLOV', from: '9:40', capacity: 2 },
  );
  const { preview } = (await send(changed, 'dryRun=true')).body;
  expect(preview.newSpecialists).toEqual(['ОРЛОВ']);
  expect(preview.lines.map(({ change, from, to }) => `${change} ${from} ${to}`)).toEqual([
    'removed 09:00 09:20',
    'notInFile 15:00 15:30',
    'notInFile 09:00 10:00',
    'notInFile 09:00 10:00',
    'changed 09:40 10:00',
    'added 11:00 11:20',
  ]);
  expect((await send(changed)).body).toEqual(counts(1, 1, 1, 1, 7));
  const slots = await list('slots');
  expect(slots).toHaveLength(10);
  expect(slots.map(({ id }) => id)).toContain(byHand.id);
});

test('a column that the file does not have leaves rooms and capacities alone', async () => {
  const { send } = await importing();
  await send(scheduleFile({ capacity: 4 }));
  const bare = 'Location,Service,Specialist,Date,From,To,Minutes\nLipetsk,Cardiologist,Orlov,2027-04-05,9:00,10:00,20';
  expect((await send(Buffer.from(bare))).body).toEqual(counts(0, 0, 0, 3));
});

test('a booked slot is dropped only when asked, and a later file brings it back to the person who lost it', async () => {
  const { world, send, list } = await importing();
  await send(scheduleFile({}));
  const person = await aPerson(world);
  const booking = await person.ok.post('/bookings', { slotId: (await list('slots'))[0].id });
  const elsewhere = scheduleFile({ service: 'Dentist', from: '14:00', to: '14:20' });

  expect(faultsOf(await send(elsewhere))).toEqual(['0  booked']);
  expect(await list('slots')).toHaveLength(3);
  expect((await send(elsewhere, 'booked=keep')).body).toEqual(counts(1, 0, 2, 1, 1));
  expect((await person.ok.get(`/bookings/${booking.id}`)).status).toBe('confirmed');
  expect((await send(elsewhere, 'booked=withdraw')).body).toEqual(counts(0, 0, 1, 1));
  expect((await person.ok.get(`/bookings/${booking.id}`)).cancelReason).toBe('withdrawn');

  expect((await send(scheduleFile({}))).body).toEqual(counts(3, 0, 1, 0));
  expect((await person.ok.get('/me/bookings')).items.map(({ status }) => status).sort()).toEqual([
    'cancelled',
    'confirmed',
  ]);
});

test('a file that drops a booked slot which has begun leaves the visit standing', async () => {
  const { world, send, list } = await importing();
  await send(scheduleFile({}));
  const [first, , last] = await list('slots');
  const [anna, boris] = await somePeople(world, 2);
  const past = await anna.ok.post('/bookings', { slotId: first.id });
  const coming = await boris.ok.post('/bookings', { slotId: last.id });
  world.clock.set(first.end);

  const elsewhere = scheduleFile({ service: 'Dentist', from: '14:00', to: '14:20' });
  expect((await send(elsewhere, 'booked=withdraw')).body).toEqual(counts(1, 0, 2, 1));
  expect((await anna.ok.get(`/bookings/${past.id}`)).status).toBe('confirmed');
  expect((await boris.ok.get(`/bookings/${coming.id}`)).status).toBe('cancelled');
});

test('a room that was made with no location is the room that a file names', async () => {
  const { world, event, send } = await importing();
  const room = await world.admin.ok.post('/resources', { kind: 'room', name: 'Hall' });
  await event.slot({ start: '2027-04-05T09:00:00+03:00', resourceIds: [room.id] });
  expect(faultsOf(await send(scheduleFile({ room: 'hall' })))).toEqual(['2 Room resource_taken']);
});

test('the same file does not bring back a slot that staff withdrew', async () => {
  const { world, send, list } = await importing();
  await send(scheduleFile({}));
  await world.admin.ok.post(`/slots/${(await list('slots'))[0].id}/withdraw`, { reason: 'Ill' });
  expect((await send(scheduleFile({}), 'dryRun=true')).body).toMatchObject({
    ...counts(0, 0, 0, 3),
    preview: { stayWithdrawn: 1 },
  });
});

test('the preview warns of visits within a noted absence', async () => {
  const { world, event, send } = await importing();
  const { id: resourceId } = await world.admin.ok.post('/resources', { name: 'Orlov' });
  const absence = { resourceId, firstDate: '2027-04-05', from: '09:30', lastDate: '2027-04-09' };
  await world.admin.ok.post(`/events/${event.id}/absences`, absence);
  expect((await send(scheduleFile({}), 'dryRun=true')).body.preview.away).toEqual([
    { name: 'Orlov', visits: 2, date: '2027-04-05', from: '09:20' },
  ]);
});

test('capacity cannot drop below what is booked, and more capacity serves the waitlist', async () => {
  const { world, event, send, list } = await importing();
  await send(scheduleFile({ to: '9:20', capacity: 2 }));
  const [slot] = await list('slots');
  const [first, second, third] = await somePeople(world, 3);
  for (const person of [first, second]) await person.ok.post('/bookings', { slotId: slot.id });
  await third.ok.post('/waitlist', { serviceId: event.service.id });
  expect(faultsOf(await send(scheduleFile({ to: '9:20' })))).toEqual(['2 Capacity below_booked']);
  await send(scheduleFile({ to: '9:20', capacity: 3 }));
  expect((await third.ok.get('/me/bookings')).items).toMatchObject([{ slotId: slot.id, status: 'confirmed' }]);
});

test('every fault is named by row and column, and nothing is saved', async () => {
  const { send, list } = await importing();
  const answer = await send(
    scheduleFile(
      {},
      { date: '31.04.2027' },
      { service: '', minutes: 'long' },
      { from: '13:00', to: '9:00' },
      { minutes: 90 },
      { location: 'Lipetks', zone: '' },
      { zone: 'Asia/Barnaul' },
      { zone: 'MSK' },
      { location: 'Berlin', zone: 'Europe/Berlin', date: '28.03.2027', from: '2:30' },
      { service: 'Dentist', room: '102', from: '9:50', to: '10:10' },
      {},
      { date: '09.04.2027', capacity: 0 },
    ),
  );
  expect(faultsOf(answer)).toEqual([
    '3 Date date',
    '4 Service empty',
    '4 Minutes number',
    '5 To ends_before_start',
    '6 Minutes shorter_than_visit',
    '7 Time zone zone_needed',
    '8 Time zone zone_differs',
    '9 Time zone time_zone',
    '10 From skipped_time',
    '11 Specialist resource_busy',
    '12 From repeated_slot',
    '13 Capacity number',
  ]);
  const messages = answer.body.errors.map(({ message }) => message);
  expect(messages).toContain('2027-03-28 02:30 does not exist in Europe/Berlin: the clocks go forward then.');
  expect(messages).toContain('"Orlov" is in two places at 2027-04-05 09:50: here and in row 2.');
  expect([await list('slots'), await list('resources')]).toEqual([[], []]);
});

test("a clash with the team's other event is a row's error, but room 101 exists in every city", async () => {
  const { world, send } = await importing();
  const other = await anEvent(world);
  await world.admin.ok.post(`/events/${other.id}/imports/schedule`, scheduleFile({}));
  expect(faultsOf(await send(scheduleFile({ location: 'Kaluga' })))).toEqual(['2 Specialist resource_taken']);
  expect(faultsOf(await send(scheduleFile({ specialist: 'Frolov' })))).toEqual(['2 Room resource_taken']);
  expect((await send(scheduleFile({ location: 'Kaluga', specialist: 'Frolov' }))).status).toBe(200);
});

test('a moderator of one location imports and exports only there', async () => {
  const { world, event, send } = await importing();
  await send(scheduleFile({ location: 'Kaluga', specialist: 'Frolov' }));
  const moderator = await staffMember(world, 'moderator', { locationId: event.location.id });
  const beyond = scheduleFile({ location: 'Kaluga' }, { location: 'Revda' }, { service: 'Dentist' });
  expect(faultsOf(await send(beyond, '', moderator))).toEqual([
    '2 Location not_yours',
    '3 Location not_yours',
    '4 Service not_yours',
  ]);
  expect((await send(scheduleFile({}), '', moderator)).body).toEqual(counts(3, 0, 0, 0));
  const { body } = await moderator.get(`/events/${event.id}/schedule/export?format=csv`);
  expect([body.includes('Lipetsk'), body.includes('Kaluga')]).toEqual([true, false]);
});

test('one file sent twice at once adds its slots once', async () => {
  const world = await startWorld({ connections: 4 });
  const event = await anEvent(world);
  const file = scheduleFile({ location: 'Kaluga', specialist: '', room: '' });
  const answers = await Promise.all(
    [1, 2].map(() => world.admin.ok.post(`/events/${event.id}/imports/schedule`, file)),
  );
  expect(answers.map(({ added }) => added).sort()).toEqual([0, 3]);
});

test('a file that would make too many slots is refused with the limit', async () => {
  const { send } = await importing();
  const days = Array.from({ length: 150 }, (_, room) => ({ room, from: '0:00', to: '24:00', minutes: 1 }));
  expect((await send(scheduleFile(...days))).body).toMatchObject({ status: 413, reason: 'slots', limit: 200_000 });
});
