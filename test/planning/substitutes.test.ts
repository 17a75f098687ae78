import { expect, test } from 'vitest';
import { aPerson } from '../support/builders.ts';
import { picked, planning } from './steps.ts';

const at = (day, time = '10:00') => `2027-04-${String(day).padStart(2, '0')}T${time}:00+03:00`;
const lessons = (days, hour = 10) => days.map((day) => ({ start: at(day, `${hour}:00`), end: at(day, `${hour}:45`) }));

/** Orlov's four Mondays in the hall, with Anna booked. */
async function course(days = [5, 12, 19, 26]) {
  const steps = await planning({ attendees: 'family', service: { lateJoin: 'full' } });
  const { world, event, path, resource } = steps;
  const ids = { Orlov: await resource('Orlov'), Frolov: await resource('Frolov'), Belov: await resource('Belov') };
  for (const name of ['Hall', 'Yard']) ids[name] = await resource(name, { kind: 'room' });
  const slot = await event.slot({ dates: lessons(days), capacity: 5, resourceIds: [ids.Orlov, ids.Hall] });
  const anna = await aPerson(world, { name: 'Anna', phone: '+79001234567' });
  const booking = await anna.ok.post('/bookings', { slotId: slot.id });
  const patch = (change) => world.admin.patch(`/slots/${slot.id}`, change);
  const read = () => world.admin.ok.get(`/slots/${slot.id}`);
  return {
    ...{ ...steps, ids, slot, anna, booking, patch, read },
    substitute: (day, ...names) =>
      patch({
        substitutions: [{ start: at(day), resourceIds: names.length > 0 ? names.map((name) => ids[name]) : null }],
      }),
    edit: async (change) => world.admin.ok.post(`${path}/slots/edit`, { slots: picked([await read()]), ...change }),
    async whoAndWhere() {
      const { meetings, resources } = await anna.ok.get(`/bookings/${booking.id}`);
      return meetings.map((meeting) => (meeting.resources ?? resources).map(({ name }) => name).join(' '));
    },
  };
}

test('the substitute is busy and the regular coach free for just that meeting, until it is undone', async () => {
  const { world, event, ids, slot, substitute, whoAndWhere, calendar } = await course();
  const take = (name, day) =>
    world.admin.post(`/events/${event.id}/slots`, {
      slots: [
        {
          locationId: slot.locationId,
          serviceId: slot.serviceId,
          ...lessons([day])[0],
          capacity: 1,
          resourceIds: [ids[name]],
        },
      ],
    });
  expect((await substitute(12, 'Frolov', 'Hall')).body.substitutions).toHaveLength(1);
  expect(await whoAndWhere()).toEqual(['Orlov Hall', 'Frolov Hall', 'Orlov Hall', 'Orlov Hall']);
  const [{ meetings }] = await calendar({ resourceId: ids.Frolov });
  expect(meetings.map(({ resourceIds }) => resourceIds?.includes(ids.Frolov))).toEqual([
    undefined,
    true,
    undefined,
    undefined,
  ]);
  await world.admin.ok.post(`/slots/${slot.id}/withdraw`, {});
  await world.admin.ok.post(`/slots/${slot.id}/restore`);

  expect([(await take('Frolov', 12)).status, (await take('Orlov', 19)).status]).toEqual([409, 409]);
  expect((await take('Frolov', 19)).status).toBe(201);
  expect((await substitute(19, 'Frolov')).body.code).toBe('resource_busy');
  const [meanwhile] = (await take('Orlov', 12)).body.items;
  expect((await substitute(12)).body.code).toBe('resource_busy');
  await world.admin.ok.delete(`/slots/${meanwhile.id}`);
  expect((await substitute(12)).body.substitutions).toBeUndefined();
  expect((await substitute(13, 'Frolov')).body.fields).toMatchObject([{ field: 'substitutions.0.start' }]);
});

test('a substitution goes along with its meeting, and keeps only what it changed', async () => {
  const { world, path, ids, patch, edit, whoAndWhere } = await course();
  await edit({ onlyMeeting: 2, specialistIds: [ids.Frolov] });
  await edit({ specialistIds: [ids.Belov], roomIds: [ids.Yard] });
  await edit({ shiftMinutes: 1440 });
  expect(await whoAndWhere()).toEqual(['Belov Yard', 'Frolov Yard', 'Belov Yard', 'Belov Yard']);
  await patch({ dates: lessons([6, 8, 13, 20], 11) });
  expect(await whoAndWhere()).toEqual(['Belov Yard', 'Belov Yard', 'Frolov Yard', 'Belov Yard']);

  const copy = await world.admin.ok.post(`${path}/copy`, { title: 'Autumn', firstDate: '2027-09-07' });
  const [{ substitutions }] = (await world.admin.ok.get(`/events/${copy.id}/slots`)).items;
  expect(substitutions).toMatchObject([{ start: '2027-09-14T08:00:00.000Z' }]);

  await patch({ dates: lessons([6, 8, 20], 11) });
  expect(await whoAndWhere()).toEqual(['Belov Yard', 'Belov Yard', 'Belov Yard']);
});

test("an absence's substitute takes only the meetings within it, and the list rings a child's parent", async () => {
  const { world, event, path, ids, slot, anna, whoAndWhere } = await course();
  const masha = await anna.ok.post('/me/dependants', { name: 'Masha' });
  await anna.ok.post('/bookings', { slotId: slot.id, attendeeId: masha.id });
  await event.slot({ start: at(26), resourceIds: [ids.Frolov] });
  const away = { resourceId: ids.Orlov, firstDate: '2027-04-10', lastDate: '2027-04-20' };
  const impact = () => world.admin.ok.get(`${path}/disruption?${new URLSearchParams(away)}`);
  const { slots, people, substituteIds } = await impact();
  expect(substituteIds).toContain(ids.Frolov);
  expect(people).toMatchObject([
    { name: 'Anna', ownerName: null },
    { name: 'Masha', ownerName: 'Anna', phone: '+79001234567' },
  ]);

  const remedy = { kind: 'substitute', resourceId: ids.Frolov };
  const done = await world.admin.ok.post(`${path}/disruption`, { ...away, slots: picked(slots), remedy });
  expect(done.people[0]).toMatchObject({ fate: 'stays', from: { date: '2027-04-12' } });
  expect(await whoAndWhere()).toEqual(['Orlov Hall', 'Frolov Hall', 'Frolov Hall', 'Orlov Hall']);
  expect((await impact()).slots).toEqual([]);
});

test.each([
  [12, 2],
  [5, 1],
])(
  'a lesson under way on the 12th is called off unless someone has come to it: marked on the %ith',
  async (day, left) => {
    const { world, path, booking, read, whoAndWhere } = await course();
    world.clock.set(at(12, '10:10'));
    await world.admin.ok.post(`/bookings/${booking.id}/attendance`, { attendance: 'arrived', start: at(day) });
    await world.admin.ok.post(`${path}/slots/remove`, { slots: picked([await read()]), withdrawBooked: true });
    expect(await whoAndWhere()).toHaveLength(left);
  },
);

test.each([
  [[5, 12, 19, 26], 12],
  [[5, 12], 5],
])('a course on %j with a substitute on the %ith survives its own export and the older file', async (days, day) => {
  const { world, path, substitute, whoAndWhere } = await course(days);
  const exported = async (from = world, at = path) => (await from.admin.get(`${at}/schedule/export?format=csv`)).bytes;
  const send = async (file, to = world, at = path) => (await to.admin.post(`${at}/imports/schedule`, file)).body;
  const older = await exported();
  await substitute(day, 'Frolov', 'Hall');
  const [file, meetings] = [await exported(), await whoAndWhere()];
  expect(String(file).match(/Frolov/g)).toHaveLength(1);
  for (const again of [file, older]) expect(await send(again)).toMatchObject({ added: 0, changed: 0, unchanged: 1 });
  expect(await send(Buffer.from(String(older).replaceAll('Hall', 'Yard')))).toMatchObject({ changed: 1 });
  expect(await whoAndWhere()).toEqual(meetings.map((names) => names.replace('Hall', 'Yard')));
  await substitute(day);
  expect(await send(file)).toMatchObject({ added: 0, changed: 1 });
  expect(await whoAndWhere()).toEqual(meetings);

  const other = await planning();
  await send(file, other.world, other.path);
  expect(String(await exported(other.world, other.path))).toBe(String(file));
});
