import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { at, book, payCash, roubles } from '../seats/steps.ts';
import { anEvent, aPerson, staffMember } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';

const csvOf = async (who, path) =>
  Papa.parse(await who.ok.get(`${path}${path.includes('?') ? '&' : '?'}format=csv&language=en`), {
    header: true,
    skipEmptyLines: true,
    transformHeader: (heading) => heading.trim(),
  }).data;

/**
 * Three nights at 00:30, which UTC has on the day before, with a substitute at the second. Anna and her daughter came
 * to the first, where Boris was a no-show and then left. Vera joined afterwards. It is the day of the second.
 */
async function term() {
  const world = await startWorld();
  const { admin } = world;
  const event = await anEvent(world, { attendees: 'family', service: { lateJoin: 'full' } });
  const coach = async (name) => [(await admin.ok.post('/resources', { name })).id];
  const start = (day) => at('00:30', day);
  const slot = await event.slot({
    dates: [5, 12, 19].map((day) => ({ start: start(day), end: at('01:30', day) })),
    capacity: 5,
    resourceIds: await coach('Orlov'),
    substitutions: [{ start: start(12), resourceIds: await coach('Frolov') }],
  });
  const anna = await aPerson(world, { name: 'Anna', phone: '+79001234567', department: 'Finance' });
  const { id: attendeeId } = await anna.ok.post('/me/dependants', { name: 'Masha' });
  const order = await anna.ok.post('/orders', { items: [{ slotId: slot.id }, { slotId: slot.id, attendeeId }] });
  const boris = await book(await aPerson(world, { name: 'Boris' }), slot);
  const mark = ({ id }, day, attendance) =>
    admin.ok.post(`/bookings/${id}/attendance`, { attendance, start: start(day) });
  world.clock.set(at('12:00', 5));
  for (const booking of order.bookings) await mark(booking, 5, 'arrived');
  await mark(boris, 5, 'no_show');
  await admin.ok.post(`/bookings/${boris.id}/cancel`);
  await book(await aPerson(world, { name: 'Vera' }), slot);
  await anna.ok.post(`/bookings/${order.id}/skip`, { start: start(12) });
  world.clock.set(at('00:20', 12));
  await mark(order.bookings[1], 12, 'arrived');
  const clerk = await staffMember(world, 'reception', { locationId: event.location.id });
  return { world, admin, event, slot, order, clerk, desk: `/locations/${event.location.id}/reception` };
}

test("the register has people by meetings, and the reception role sees only today's", async () => {
  const { world, admin, event, slot, clerk } = await term();
  const path = `/slots/${slot.id}/register`;
  const lines = ({ people }) =>
    people.map(({ name, marks }) => `${name} ${marks.map((mark) => mark ?? '-').join(' ')}`);
  const register = await admin.ok.get(path);
  expect(lines(register)).toEqual([
    'Anna arrived skipped -',
    'Boris no_show not_booked not_booked',
    'Masha arrived arrived -',
    'Vera not_booked - -',
  ]);
  expect(register.meetings.map(({ resources }) => resources)).toEqual([undefined, ['Frolov'], undefined]);
  expect((await csvOf(admin, `${path}/export`))[2]).toMatchObject({
    Name: 'Masha',
    'Booked by': 'Anna',
    '12/04/2027, 00:30, Frolov': 'Arrived',
    '19/04/2027, 00:30': '',
    Arrived: '2',
  });

  expect(lines(await clerk.ok.get(path))).toEqual(['Anna skipped', 'Masha arrived', 'Vera -']);
  world.clock.set(at('00:00', 13));
  expect((await clerk.get(path)).body.reason).toBe('today_only');
  expect((await clerk.ok.get(`/events/${event.id}/courses`)).items).toEqual([]);
  expect((await admin.get(`/slots/${(await event.slot({ start: at('10:00', 20) })).id}/register`)).status).toBe(404);
});

test("reception has today's meeting with its own mark, and finds a child by the parent", async () => {
  const { admin, clerk, desk } = await term();
  const found = async (search) => (await clerk.ok.get(`${desk}?search=${search}`)).items;
  const second = { meeting: { number: 2, of: 3 }, resources: ['Frolov'] };
  expect(await found('Vera')).toMatchObject([{ ...second, attendance: null, skipped: false }]);
  for (const search of ['Anna', '4567'])
    expect((await found(search)).sort((one, other) => one.name.localeCompare(other.name))).toMatchObject([
      { name: 'Anna', ownerName: null, attendance: null, skipped: true },
      { name: 'Masha', ownerName: 'Anna', phoneEnding: '4567', attendance: 'arrived' },
    ]);
  expect(await found('Boris')).toEqual([]);
  expect(await admin.ok.get(`${desk}/counts`)).toMatchObject({
    visits: 2,
    arrived: 1,
    noShow: 0,
    unmarked: 1,
    skipped: 1,
  });
});

test('the report counts each meeting on its own day and under its own specialist, as reception does', async () => {
  const { admin, event, order, desk } = await term();
  const { days, specialists, totals, overTime } = await admin.ok.get(`/events/${event.id}/report`);
  for (const day of days) expect(day).toMatchObject(await admin.ok.get(`${desk}/counts?date=${day.date}`));
  const brief = (rows) => rows.map((row) => [row.name ?? row.date, row.places, row.visits, row.arrived, row.noShow]);
  expect(brief([...days, ...specialists])).toEqual([
    ['2027-04-05', 5, 3, 2, 1],
    ['2027-04-12', 5, 2, 1, 0],
    ['2027-04-19', 5, 3, 0, 0],
    ['Frolov', 5, 2, 1, 0],
    ['Orlov', 10, 6, 2, 1],
  ]);
  expect(totals).toMatchObject({ places: 15, visits: 8, people: 4, skipped: 1, cancelled: 1 });
  expect(overTime.points.reduce((sum, { made }) => sum + made, 0)).toBe(4);
  const second = await admin.ok.get(`/events/${event.id}/report?firstDate=2027-04-12&lastDate=2027-04-12`);
  expect(second.totals).toMatchObject({ places: 5, visits: 2, people: 2 });

  const rows = await csvOf(admin, `/events/${event.id}/export?firstDate=2027-04-19`);
  expect(rows.find(({ Name }) => Name === 'Masha')).toMatchObject({
    'Booked by': 'Anna',
    'Order id': order.id,
    Department: 'Finance',
    Phone: expect.stringContaining('+79001234567'),
    'Last day': expect.stringContaining('19'),
    Meetings: '2027-04-05 00:30: Arrived\n2027-04-12 00:30, Frolov: Arrived\n2027-04-19 00:30',
  });
  expect(await csvOf(admin, `/events/${event.id}/export?lastDate=2027-04-05`)).toHaveLength(3);
});

test('a booking that spans two days is at reception on both, and has its last day in the export', async () => {
  const world = await startWorld();
  const event = await anEvent(world);
  await book(await aPerson(world), await event.slot({ start: at('20:00'), minutes: 720 }));
  await book(await aPerson(world), await event.slot({ start: at('23:00'), minutes: 60 }));
  const listed = async (day) =>
    (await world.admin.ok.get(`/locations/${event.location.id}/reception?date=2027-04-0${day}`)).items.length;
  expect([await listed(5), await listed(6), await listed(7)]).toEqual([2, 1, 0]);
  const rows = await csvOf(world.admin, `/events/${event.id}/export`);
  expect(rows.map((row) => row['Last day'])).toEqual(['2027-04-06', '']);
});

test('credit counts where it pays, a void is no revenue, and the ledger names both', async () => {
  const world = await startWorld();
  const { admin } = world;
  const event = await anEvent(world, { service: { price: roubles(1000) } });
  const anna = await aPerson(world);
  const [first, second] = [await event.slot(), await event.slot({ start: at('10:00', 6) })];
  const lost = await book(anna, first);
  const mistake = await admin.ok.post(`/bookings/${lost.id}/payments`, { ...roubles(300), method: 'terminal' });
  await admin.ok.post(`/payments/${mistake.id}/void`, { reason: 'Wrong person' });
  await payCash(world, lost, 1000);
  await admin.ok.post(`/bookings/${lost.id}/cancel`);
  await book(anna, second);

  const money = async (query) => (await admin.ok.get(`/events/${event.id}/report?${query}`)).money;
  expect(await money('lastDate=2027-04-05')).toEqual([]);
  for (const query of ['', 'firstDate=2027-04-06'])
    expect(await money(query)).toEqual([{ currency: 'RUB', method: 'cash', paidMinor: 100_000, refundedMinor: 0 }]);
  const lines = await csvOf(admin, `/events/${event.id}/report/export?table=ledger`);
  expect(lines.map(({ Operation, Amount }) => `${Operation} ${Amount}`)).toEqual([
    'Payment 300',
    'Payment voided -300',
    'Payment 1000',
    'Credit to another booking -1000',
    'Credit from another booking 1000',
  ]);
});

test('a pupil who changes group stays in the first register, for the meetings that they had there', async () => {
  const { world, admin, event, slot, order } = await term();
  const other = await event.slot({
    dates: [6, 13, 20].map((day) => ({ start: at('10:00', day), end: at('11:00', day) })),
  });
  world.clock.set(at('12:00', 12));
  const bookingId = order.bookings[1].id;
  await admin.ok.post(`/bookings/${bookingId}/move`, { slotId: other.id });
  const rowIn = async ({ id }) =>
    (await admin.ok.get(`/slots/${id}/register`)).people.find((pupil) => pupil.bookingId === bookingId);
  expect(await rowIn(slot)).toMatchObject({ moved: true, marks: ['arrived', 'arrived', 'not_booked'] });
  expect(await rowIn(other)).toMatchObject({ moved: false, marks: ['not_booked', null, null] });
});
