import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { readSheet } from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { guard, unguard } from '../../src/platform/spreadsheets/text-guard.ts';
import { writeSpreadsheet } from '../../src/platform/spreadsheets/write.ts';

const ROW = [
  'Семёнов',
  '=1+1',
  '00417',
  '+79000000001',
  'a,=b',
  1.5,
  null,
  { date: '2027-04-05' },
  { instant: new Date('2027-04-11T02:00Z'), timeZone: 'Asia/Barnaul' },
];
const write = (format, language) =>
  buffer(writeSpreadsheet({ format, language, sheets: [{ name: 'Day: 1/2', headings: ['ФИО'], rows: [ROW] }] }));

test('CSV is written as Excel in each language opens it', async () => {
  expect(String(await write('csv', 'ru'))).toBe(
    `\uFEFFФИО\r\nСемёнов;'=1+1;"\t00417";'+79000000001;"a,=b";"1,5";;05.04.2027;11.04.2027 09:00\r\n`,
  );
  expect(String(await write('csv', 'en'))).toBe(
    `\uFEFFФИО\r\nСемёнов,'=1+1,"\t00417",'+79000000001,"a,=b",1.5,,2027-04-05,2027-04-11 09:00\r\n`,
  );
});

test('a workbook has real dates, text as text, and no formula', async () => {
  const bytes = await write('xlsx', 'ru');
  expect((await readSheet(bytes))[1]).toEqual([
    ...ROW.slice(0, 7),
    new Date('2027-04-05'),
    new Date('2027-04-11T09:00Z'),
  ]);
  expect(strFromU8(unzipSync(bytes)['xl/worksheets/sheet1.xml'])).not.toContain('<f>');
});

test('no text in a CSV file starts like a formula, and a disarmed one reads back as it was', () => {
  const unit = fc.constantFrom(...'=+-@\' "a0');
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      expect(guard(text)).not.toMatch(/^\s*[=+\-@]/);
      if (guard(text) === `'${text}`) expect(unguard(guard(text))).toBe(text);
    }),
    { seed: 1, numRuns: 500 },
  );
});
