import { randomBytes } from 'node:crypto';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { MAX_ROWS, MAX_UNPACKED_BYTES } from '../../src/contract/import-limits.ts';
import { calendarDate, timeOfDay } from '../../src/platform/spreadsheets/dates.ts';
import { readTable } from '../../src/platform/spreadsheets/read.ts';
import { textOf } from '../../src/platform/spreadsheets/values.ts';

const COLUMNS = {
  name: { ru: 'Ведёт приём', en: 'Name', required: true },
  date: { ru: 'Дата', en: 'Date', required: true },
  time: { ru: 'Начало', en: 'From' },
};
const CLEAN = 'Ведёт приём;Дата;Начало\nСемёнов, терапевт;05.04.2027;9:20\nОрлова;06.04.2027;14:00\n';
const ROWS = [
  ['Семёнов, терапевт', '2027-04-05', 560],
  ['Орлова', '2027-04-06', 840],
];

async function read(file) {
  try {
    const { rows, faults } = await readTable(Buffer.from(file), COLUMNS);
    const all = await rows((cell) => [cell('name', textOf(50)), cell('date', calendarDate), cell('time', timeOfDay)]);
    faults.refuseIfAny();
    return all;
  } catch ({ details }) {
    return details.errors?.map(({ row, reason }) => `${row} ${reason}`).join() ?? `${details.reason} ${details.limit}`;
  }
}

const CODE_PAGE = new TextDecoder('windows-1251').decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
const workbook = (...sheets) => writeXlsxFile(sheets.map((data) => ({ data, dateFormat: 'dd.mm.yyyy' }))).toBuffer();

function withSheetEdited(bytes, edit) {
  const parts = unzipSync(bytes);
  const sheet = 'xl/worksheets/sheet1.xml';
  return zipSync({ ...parts, [sheet]: strToU8(edit(strFromU8(parts[sheet]))) }, { level: 1 });
}

test.each(
  Object.entries({
    'UTF-8': CLEAN,
    'a byte order mark and CRLF': `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`,
    'Windows-1251': [...CLEAN].map((letter) => CODE_PAGE.indexOf(letter)),
    'UTF-16 and tabs': Buffer.from(`\uFEFF${CLEAN.replaceAll(';', '\t')}`, 'utf16le'),
    'mixed line ends': CLEAN.replace('\n', '\r\n').replace('9:20\n', '9:20\r'),
    'commas, with spaces after them':
      'Name, Date, From\n "Семёнов, терапевт", 2027-04-05, 9.20\nОрлова, 6.4.2027, 14:00:00',
    'a title with commas, and empty rows': `sep=;\nПлан, апрель, май, июнь, июль\n;;\n\n${CLEAN.replace('9:20\n', '9:20\n ; ;\n')};;`,
    'headings in another case, order and spelling':
      'НАЧАЛО (чч:мм)| ведет  прием * |Заметки|дата\n9:20|Семёнов, терапевт|!|05.04.2027\n14:00|Орлова||06.04.2027',
    'two tables pasted together': CLEAN.replace('Орлова', 'Ведёт приём;Дата;Начало\nОрлова'),
  }),
)('a file with %s reads like a clean one', async (_, file) => {
  expect(await read(file)).toEqual(ROWS);
});

test.each([
  ['', '0 no_headings'],
  ['a;b\n1;2', '0 no_headings'],
  ['Name;Date\n', '0 no_rows'],
  ['Title\nName;From\nAnna;9:00', '2 missing_column'],
  ['Name;Date;Дата\nAnna;5.4.2027;6.4.2027', '1 repeated_column'],
  ['Name;Date\nAnna;5.4.2027\n"Boris;5.4.2027\nVera;5.4.2027', '3 broken_quotes'],
  ['Name,Date\n\nOrlov, Ivan,5.4.2027', '3 extra_cells'],
  ['Name;Date\n"Anna\nOrlova";5.4.2027\nBoris', '3 empty'],
  [[0, 1, 2, 255, 0, 0, 9], '0 unreadable'],
  [[0xd0, 0xcf, 0x11, 0xe0, 0xa1], '0 old_workbook'],
  ['PK\x03\x04 and then nothing', '0 unreadable'],
])('%j is refused as %s', async (file, expected) => {
  expect(await read(file)).toBe(expected);
});

test('a workbook is read past its cover sheet, with typed dates and times', async () => {
  const time = (minutes) => ({ value: minutes / 1440, format: 'h:mm' });
  const table = [
    ['Plan'],
    [],
    [null, 'Name', 'Date', 'From'],
    ...ROWS.map(([name, date, minutes]) => [null, name, new Date(date), time(minutes), 'a note']),
  ];
  expect(await read(await workbook([['Date', 'of printing']], table))).toEqual(ROWS);
  expect(await read(await workbook(table, table))).toBe('0 several_sheets');
});

test('a number that is formatted with leading zeros keeps them', async () => {
  const cells = [{ value: 417, format: '00000' }, { value: 123456, format: '00000' }, 417];
  const rows = await read(await workbook([['Name', 'Date'], ...cells.map((cell) => [cell, '5.4.2027'])]));
  expect(rows.map(([name]) => name)).toEqual(['00417', '123456', '417']);
});

test("a workbook's broken formula is a fault, and not an empty cell", async () => {
  const bytes = await workbook([
    ['Date', 'Name'],
    ['5.4.2027', 1],
  ]);
  const broken = withSheetEdited(bytes, (xml) => xml.replace(/<c r="B2".*?<\/c>/, '<c r="B2" t="e"><v>#REF!</v></c>'));
  expect(await read(broken)).toBe('2 formula_error');
});

test('the limits hold to the row, and a workbook is refused before its cells are read', async () => {
  const rows = (count) => `Name;Date\n${'A;5.4.2027\n'.repeat(count)}`;
  await expect(readTable(Buffer.from(rows(MAX_ROWS)), COLUMNS)).resolves.toBeDefined();
  expect(await read(rows(MAX_ROWS + 1))).toBe(`rows ${MAX_ROWS}`);

  const small = await workbook([['Name', 'Date']]);
  // These rows have no addresses, so reading them would fail with another error.
  const long = withSheetEdited(small, (xml) =>
    xml.replace('</sheetData>', '<row><c><v>1</v></c></row>'.repeat(MAX_ROWS * 2)),
  );
  expect(await read(long)).toBe(`rows ${MAX_ROWS}`);

  const corner = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>';
  expect(await read(withSheetEdited(small, (xml) => xml.replace('</sheetData>', corner)))).toMatch(/^unpacked/);

  const swollen = Buffer.from(zipSync({ 'xl/sharedStrings.xml': randomBytes(200_000) }));
  swollen.writeUInt32LE(MAX_UNPACKED_BYTES + 1, swollen.lastIndexOf('PK\x01\x02') + 24);
  expect(await read(swollen)).toBe(`unpacked ${MAX_UNPACKED_BYTES}`);
});
