import Papa from 'papaparse';
import readWorkbook from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { anEvent, aPerson, somePeople, staffMember } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';

const byHeading = ([headings, ...rows]) =>
  rows.map((row) => Object.fromEntries(headings.map((name, at) => [name, row[at]])));
const csvOf = async (who, path) => Papa.parse((await who.get(path)).body, { header: true, skipEmptyLines: true }).data;
async function sheetsOf(who, path) {
  const sheets = await readWorkbook((await who.get(path)).bytes);
  return Object.fromEntries(sheets.map(({ sheet, data }) => [sheet, byHeading(data)]));
}

test('seven of fourteen are checked in: the list, the report and both exports all say seven', async () => {
  const world = await startWorld();
  const { admin } = world;
  const event = await anEvent(world);
  const slot = await event.slot({ capacity: 20 });
  const bookings = [];
  for (const person of await somePeople(world, 15))
    bookings.push(await person.ok.post('/bookings', { slotId: slot.id }));
  const mark = ({ id }, attendance) => admin.ok.post(`/bookings/${id}/attendance`, { attendance });
  for (const booking of bookings.slice(0, 9)) await mark(booking, 'arrived');
  await mark(bookings[0], null);
  await admin.ok.post(`/bookings/${bookings[1].id}/cancel`);
  await mark(bookings[9], 'no_show');

  const { items } = await admin.ok.get(`/events/${event.id}/bookings?live=true`);
  const { totals, cancellations } = await admin.ok.get(`/events/${event.id}/report`);
  const rows = await csvOf(admin, `/events/${event.id}/export?format=csv&language=en`);
  const { Totals } = await sheetsOf(admin, `/events/${event.id}/report/export?language=en`);

  expect(items.filter(({ attendance }) => attendance === 'arrived')).toHaveLength(7);
  expect(totals).toMatchObject({ places: 20, visits: 14, arrived: 7, noShow: 1, unmarked: 6, cancelled: 1 });
  expect(cancellations).toEqual([{ reason: 'staff', count: 1 }]);
  expect(rows.filter((row) => row.Attendance === 'Arrived')).toHaveLength(7);
  expect(rows.filter((row) => row.Status === 'Confirmed')).toHaveLength(14);
  expect(Totals).toMatchObject([{ Places: 20, Visits: 14, Arrived: 7, 'No-show': 1, 'Not marked': 6 }]);
});

test('people and visits are counted apart, by local day, location, service and specialist', async () => {
  const world = await startWorld();
  const { admin } = world;
  const event = await anEvent(world);
  const zarinsk = await event.addLocation({ name: 'Zarinsk', timeZone: 'Asia/Barnaul' });
  const ecg = await event.addService({ name: 'ECG' });
  const doctor = await admin.ok.post('/resources', { name: 'Dr Orlova' });
  const room = await admin.ok.post('/resources', { name: '101', kind: 'room' });
  const first = await event.slot({ capacity: 2, resourceIds: [doctor.id, room.id] });
  const second = await event.slot({ start: '2027-04-05T12:00:00+03:00', serviceId: ecg.id, resourceIds: [doctor.id] });
  const far = await event.slot({ start: '2027-04-06T06:00:00+07:00', locationId: zarinsk.id, capacity: 4 });
  await admin.ok.post(`/slots/${(await event.slot({ start: '2027-04-05T15:00:00+03:00' })).id}/withdraw`, {
    reason: 'Ill',
  });
  const [anna, boris] = await somePeople(world, 2);
  for (const { id } of [first, second]) await anna.ok.post('/bookings', { slotId: id });
  world.clock.advance('PT2H');
  await anna.ok.post('/bookings', { slotId: far.id });
  await boris.ok.post('/bookings', { slotId: first.id });
  await boris.ok.post('/waitlist', { serviceId: ecg.id, locationId: event.location.id });
  const brief = (rows) => rows.map(({ name, date, places, visits, people }) => [name ?? date, places, visits, people]);

  const report = await admin.ok.get(`/events/${event.id}/report`);
  expect(report.totals).toMatchObject({ places: 7, visits: 4, people: 2, waiting: 1 });
  expect(brief(report.days)).toEqual([
    ['2027-04-05', 3, 3, 2],
    ['2027-04-06', 4, 1, 1],
  ]);
  expect(brief(report.locations)).toEqual([
    ['Lipetsk', 3, 3, 2],
    ['Zarinsk', 4, 1, 1],
  ]);
  expect(brief(report.services)).toEqual([
    ['Cardiologist', 6, 3, 2],
    ['ECG', 1, 1, 1],
  ]);
  expect(brief(report.specialists)).toEqual([['Dr Orlova', 3, 3, 2]]);
  expect(report.demand).toEqual([{ service: 'ECG', location: 'Lipetsk', waiting: 1 }]);
  expect(report.overTime.points.map(({ made }) => made)).toEqual([2, 0, 2]);

  for (const [filter, visits] of [
    ['firstDate=2027-04-06', 1],
    ['lastDate=2027-04-05', 3],
    [`serviceId=${ecg.id}`, 1],
  ]) {
    expect((await admin.ok.get(`/events/${event.id}/report?${filter}`)).totals.visits).toBe(visits);
    expect(await csvOf(admin, `/events/${event.id}/export?format=csv&${filter}`)).toHaveLength(visits);
  }

  const local = await staffMember(world, 'moderator', { locationId: zarinsk.id });
  expect((await local.ok.get(`/events/${event.id}/report`)).totals).toMatchObject({ places: 4, visits: 1, waiting: 0 });
  expect(await csvOf(local, `/events/${event.id}/export?format=csv&language=en`)).toMatchObject([
    { Location: 'Zarinsk', From: '06:00' },
  ]);
  expect(await csvOf(local, `/events/${event.id}/export?format=csv&locationId=${event.location.id}`)).toEqual([]);
});

test('erased bookings stay in the totals and name nobody', async () => {
  const world = await startWorld();
  const event = await anEvent(world);
  const anna = await aPerson(world, {
    name: 'Anna Ivanova',
    department: 'Finance',
    email: 'anna@example.com',
    phone: '+79000000001',
  });
  for (const start of ['2027-04-05T07:00:00Z', '2027-04-05T09:00:00Z'])
    await anna.ok.post('/bookings', { slotId: (await event.slot({ start })).id, comment: 'Secret' });
  world.clock.set('2027-04-20T00:00:00Z');
  const before = await world.admin.ok.get(`/events/${event.id}/report`);

  await world.admin.ok.post(`/people/${anna.id}/erase`);

  expect(await world.admin.ok.get(`/events/${event.id}/report`)).toEqual(before);
  const rows = await csvOf(world.admin, `/events/${event.id}/export?format=csv`);
  expect(rows).toHaveLength(2);
  expect(JSON.stringify(rows)).not.toMatch(/Anna|anna|Finance|9000000001|Secret/);
});

test('in Excel the export has Cyrillic intact, real dates, and numbers, phones and formulas as text', async () => {
  const world = await startWorld();
  const questions = [
    { id: 'a', label: 'Курите?', kind: 'yes_no' },
    { id: 'b', label: 'Размер', kind: 'text' },
  ];
  const event = await anEvent(world, { questions, location: { name: 'Берлин', timeZone: 'Europe/Berlin' } });
  const slot = await event.slot({ start: '2027-04-05T10:00:00+02:00' });
  const person = await aPerson(world, {
    name: 'Пётр Ёлкин',
    personnelNumber: '00417',
    phone: '8 900 000-00-01',
    department: 'Завод / Цех',
  });
  await person.ok.post('/bookings', { slotId: slot.id, comment: '=1+1', answers: { a: false, b: 'XL' } });
  await world.admin.ok.patch(`/events/${event.id}`, { questions: questions.slice(0, 1) });

  const [row] = (await sheetsOf(world.admin, `/events/${event.id}/export?format=xlsx`))['Записи'];
  expect(row).toMatchObject({
    Дата: new Date('2027-04-05Z'),
    'Когда создана': expect.any(Date),
    ФИО: 'Пётр Ёлкин',
    'Табельный номер': '00417',
    Телефон: '+79000000001',
    Подразделение: 'Завод / Цех',
    Комментарий: '=1+1',
    'Курите?': 'Нет',
    'Удалённый вопрос': 'XL',
  });
  const [line] = await csvOf(world.admin, `/events/${event.id}/export?format=csv`);
  expect(line).toMatchObject({
    Дата: '05.04.2027',
    Начало: '10:00',
    Конец: '10:30',
    'Когда создана': '01.04.2027 11:00',
    ФИО: 'Пётр Ёлкин',
  });
  expect(line['Комментарий']).toMatch(/^[^=]+=1\+1$/);

  const noted = await world.db
    .selectFrom('journal')
    .select(['eventId', 'data'])
    .where('kind', '=', 'bookings.exported')
    .orderBy('id')
    .execute();
  expect(noted).toEqual(['xlsx', 'csv'].map((format) => ({ eventId: event.id, data: { format, rows: 1 } })));
});

test("money is the ledger's, late money and refunds included, and a hold expires by the clock", async () => {
  const world = await startWorld();
  const { admin } = world;
  const event = await anEvent(world, { service: { price: { amountMinor: 480_000, currency: 'RUB' } } });
  const slot = await event.slot({ capacity: 5 });
  const holds = [];
  for (const person of await somePeople(world, 3)) holds.push(await person.ok.post('/bookings', { slotId: slot.id }));
  const pay = ({ id }, amountMinor, method) =>
    admin.ok.post(`/bookings/${id}/payments`, { amountMinor, currency: 'RUB', method });
  const payment = await pay(holds[0], 480_000, 'cash');
  await pay(holds[1], 100_050, 'terminal');
  expect((await admin.ok.get(`/events/${event.id}/report`)).totals).toMatchObject({
    visits: 1,
    reserved: 2,
    expired: 0,
  });
  world.clock.advance('PT24H');
  expect((await admin.ok.get(`/events/${event.id}/report`)).totals).toMatchObject({
    visits: 1,
    reserved: 0,
    expired: 2,
  });
  await pay(holds[2], 480_000, 'cash');
  await admin.ok.post(`/bookings/${holds[0].id}/cancel`);
  await admin.ok.post(`/bookings/${holds[0].id}/refunds`, { paymentId: payment.id, amountMinor: 80_000 });

  expect((await admin.ok.get(`/events/${event.id}/report`)).money).toEqual([
    { currency: 'RUB', method: 'cash', paidMinor: 960_000, refundedMinor: 80_000 },
    { currency: 'RUB', method: 'terminal', paidMinor: 100_050, refundedMinor: 0 },
  ]);
  const { Money, Ledger } = await sheetsOf(admin, `/events/${event.id}/report/export?language=en`);
  const { Bookings } = await sheetsOf(admin, `/events/${event.id}/export?language=en`);
  const sum = (rows, heading) => rows.reduce((total, row) => total + row[heading], 0);
  expect([sum(Money, 'Net'), sum(Ledger, 'Amount'), sum(Bookings, 'Paid')]).toEqual([9800.5, 9800.5, 9800.5]);
});
