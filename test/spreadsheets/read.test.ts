import AdmZip from 'adm-zip';
import { expect, test } from 'vitest';
import { MAX_ROWS, MAX_UNPACKED_BYTES } from '../../src/contract/import-limits.ts';
import { calendarDate } from '../../src/platform/spreadsheets/dates.ts';
import { readTable } from '../../src/platform/spreadsheets/read.ts';
import { timeOfDay } from '../../src/platform/spreadsheets/times.ts';
import { plainUpload } from '../../src/platform/spreadsheets/upload.ts';
import { reads, textOf } from '../../src/platform/spreadsheets/values.ts';
import { formatted, workbook } from './reading.ts';

const COLUMNS = {
  name: { ru: 'Ведёт приём', en: 'Name', required: true },
  date: { ru: 'Дата', en: 'Date', required: true },
  time: { ru: 'Начало', en: 'From' },
};
const KIND = {
  columns: COLUMNS,
  unrelated: /^$/,
  qualifiers: /^$/,
  refine: () => undefined,
  isRecord: (cell) => reads(cell('date'), calendarDate),
  groups: { likely: [] },
};
const CLEAN = 'Ведёт приём;Дата;Начало\nСемёнов, терапевт;05.04.2027;9:20\nОрлова;06.04.2027;14:00\n';
const ROWS = [
  ['Семёнов, терапевт', '2027-04-05', 560],
  ['Орлова', '2027-04-06', 840],
];

async function read(file) {
  try {
    const { rows, faults } = await readTable(plainUpload(Buffer.from(file)), KIND);
    const all = await rows(({ cell }) => [
      cell('name', textOf(50)),
      cell('date', calendarDate),
      cell('time', timeOfDay),
    ]);
    faults.refuseIfAny();
    return all;
  } catch ({ details }) {
    return details.errors?.map(({ row, reason }) => `${row} ${reason}`).join() ?? `${details.reason} ${details.limit}`;
  }
}

const CODE_PAGE = new TextDecoder('windows-1251').decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));

function edited(bytes, edit, part = 'xl/worksheets/sheet1.xml') {
  const archive = new AdmZip(bytes);
  archive.updateFile(part, Buffer.from(edit(archive.readAsText(part))));
  return archive.toBuffer();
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
  ['Name;Date\n"Anna\nOrlova";5.4.2027\nBoris\nVera;5.4.2027', '3 empty'],
  [[0, 1, 2, 255, 0, 0, 9], '0 unreadable'],
  [[0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1], '0 unreadable'],
  ['PK\x03\x04 and then nothing', '0 unreadable'],
])('%j is refused as %s', async (file, expected) => {
  expect(await read(file)).toBe(expected);
});

test.each(['xlsx', 'biff8', 'ods', 'xlml'])(
  '%s is read past its cover sheet, with typed dates and merged cells',
  async (format) => {
    const row = (name, day, minutes) => [
      null,
      name,
      formatted(day, 'dd/mm/yyyy'),
      formatted(minutes / 1440, 'hh:mm'),
      'a note',
    ];
    const rows = [
      ['Plan'],
      [],
      [null, 'Name', 'Date', 'From'],
      row(ROWS[0][0], 46482, 560),
      row('Орлова', 46483, 840),
      row(null, 46484, 0),
    ];
    const bytes = workbook([[['Date', 'of printing']], { rows, merges: ['B5:B6'] }], format);
    expect(await read(bytes)).toEqual([...ROWS, ['Орлова', '2027-04-07', 0]]);
  },
);

test("a workbook's broken formula is a fault, and not an empty cell", async () => {
  const bytes = workbook([['Date;Name', ['5.4.2027', 1]]]);
  const broken = edited(bytes, (xml) => xml.replace(/<c r="B2".*?<\/c>/, '<c r="B2" t="e"><v>#REF!</v></c>'));
  expect(await read(broken)).toBe('2 formula_error');
});

test('the limits hold to the row, and a workbook is refused before its cells are read', async () => {
  const rows = (count) => `Name;Date\n${'A;5.4.2027\n'.repeat(count)}`;
  await expect(readTable(plainUpload(Buffer.from(rows(MAX_ROWS))), KIND)).resolves.toBeDefined();
  expect(await read(rows(MAX_ROWS + 1))).toBe(`rows ${MAX_ROWS}`);

  const small = workbook([['Name;Date']]);
  const long = edited(small, (xml) => xml.replace('</sheetData>', '<row><c><v>1</v></c></row>'.repeat(MAX_ROWS * 2)));
  expect(await read(long)).toBe(`rows ${MAX_ROWS}`);

  const corner = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>';
  expect(await read(edited(small, (xml) => xml.replace('</sheetData>', corner)))).toBe('columns 1000');

  const declaring = (size) => {
    const archive = new AdmZip();
    archive.addFile('xl/sharedStrings.xml', Buffer.alloc(200_000));
    const bytes = archive.toBuffer();
    bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
    return bytes;
  };
  expect(await read(declaring(MAX_UNPACKED_BYTES + 1))).toBe(`unpacked ${MAX_UNPACKED_BYTES}`);
  expect(await read(declaring(10))).toBe('0 unreadable');
});

test('a small file that asks for a billion cells ends at the cap on memory', async () => {
  const repeated = (xml) =>
    xml
      .replace(/<table:table-row\b/, '$& table:number-rows-repeated="1000000"')
      .replace(/<table:table-cell\b/, '$& table:number-columns-repeated="1000"');
  const bytes = edited(workbook([['Name;Date']], 'ods'), repeated, 'content.xml');
  expect(await read(bytes)).toBe(`unpacked ${MAX_UNPACKED_BYTES}`);
});
