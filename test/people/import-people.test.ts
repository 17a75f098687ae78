import { expect, test } from 'vitest';
import { startWorld } from '../support/world.ts';
import { counts, faultsOf, sample } from '../planning/files.ts';

const roster = (...rows) => Buffer.from(['Personnel number;Name;Email;Phone', ...rows].join('\n'));

test('the roster is previewed, imported, imported again, and comes back from its own exports', async () => {
  const world = await startWorld();
  const { get, post } = world.admin.ok;
  const { preview, ...previewed } = await post('/imports/people?dryRun=true', sample('people'));
  expect(previewed).toEqual(counts(700, 0, 0, 0));
  expect(preview.newDepartments).toContain('Производство / Доменный цех');
  expect((await get('/people')).items).toEqual([]);

  expect(await post('/imports/people?filename=people.csv', sample('people'))).toEqual(counts(700, 0, 0, 0));
  const { items } = await get('/people?limit=1000');
  expect(items.filter(({ email }) => !email)).toHaveLength(166);
  expect(items.every(({ phone }) => /^\+7900\d{7}$/.test(phone))).toBe(true);
  expect(items.find(({ personnelNumber }) => personnelNumber === '00002')).toMatchObject({
    name: 'Воробьёв Сергей Викторович',
    department: 'Производство / Ремонтная служба',
    workplace: 'Липецк',
  });
  expect(await post('/imports/people', sample('people'))).toEqual(counts(0, 0, 0, 700));

  await post('/people', { name: 'Somebody Without A Number' });
  for (const query of ['format=csv&language=ru', 'format=csv&language=en', 'format=xlsx&language=en']) {
    const { bytes } = await world.admin.get(`/people/export?${query}`);
    expect(await post('/imports/people?deactivateMissing=true', bytes), query).toEqual(counts(0, 0, 0, 701));
  }
});

test('a partial roster deactivates nobody unless asked, and a missing column clears nothing', async () => {
  const world = await startWorld();
  const { get, post } = world.admin.ok;
  await post('/imports/people', roster('001;Anna;anna@example.com;9000000001', '002;Boris;;'));
  const partial = Buffer.from('Name,Personnel number\nAnna Orlova,001');
  expect(await post('/imports/people', partial)).toEqual(counts(0, 1, 0, 0));
  expect((await get('/people')).items).toMatchObject([
    { name: 'Anna Orlova', email: 'anna@example.com', phone: '+79000000001' },
    { name: 'Boris', active: true },
  ]);
  expect(await post('/imports/people?deactivateMissing=true', partial)).toEqual(counts(0, 0, 1, 1));
});

test('every fault is named by row and column, and nobody is saved', async () => {
  const world = await startWorld();
  const file = roster(
    '001;Anna;Anna <ANNA@example.com>;-',
    '001;Boris;;',
    ';Vera;;',
    '004;;;',
    '005;Dina;dina@;7,9E+10',
    '006;Egor;a@example.com, b@example.com;8 900 000',
    '007;?????? ????;;',
    '008;Orlov;Ivan;;9000000001',
    '009;Nul\0;;',
  );
  expect(faultsOf(await world.admin.post('/imports/people', file))).toEqual([
    '3 Personnel number repeated_person',
    '4 Personnel number empty',
    '5 Name empty',
    '6 Email email',
    '6 Phone rounded',
    '7 Email email',
    '7 Phone phone',
    '8 Name garbled',
    '9  extra_cells',
    '10 Name garbled',
  ]);
  expect((await world.admin.ok.get('/people')).items).toEqual([]);
});

test('the template can be imported as it is', async () => {
  const world = await startWorld();
  await world.admin.ok.post(
    '/imports/people',
    (await world.admin.get('/imports/people/template?format=csv&language=en')).bytes,
  );
  expect((await world.admin.ok.get('/people')).items).toMatchObject([
    { personnelNumber: '00417', phone: '+442079460001' },
  ]);
});
