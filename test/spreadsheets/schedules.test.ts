import AdmZip from 'adm-zip';
import { expect, test } from 'vitest';
import { fixture, formatted, shifts, workbook } from './reading.ts';

const FIRST = 'Медпункт, Терапевт, Врач Первый, 101, 04-05 09:00 09:20–09:40';
const NEXT = FIRST.replace('04-05', '04-06');

test.each(
  Object.entries({
    'merged-doctor.xlsx': [`${FIRST}, 5`, `${NEXT}, 5`],
    'merged-location.xlsx': [FIRST, NEXT],
    '1904-libreoffice.xlsx': [FIRST],
    'iso-date-cell.xlsx': ['Медпункт, Терапевт, 04-05 09:00–09:20'],
    'second-sheet-schedule.xlsx': [FIRST, 'Липецк, Терапевт, Врач Второй, 101, 04-05 09:00 09:20–09:40'],
    'hidden-old-sheet.xlsx': [FIRST, '- Старое'],
    'hidden-old-sheet.ods': [FIRST, '- Старое'],
    '1904-libreoffice.xls': [FIRST],
    'formulas-without-values.xlsx': ['! 2 Специалист unsaved_formula', '! 2 Мест unsaved_formula'],
    'duration-in-hours.csv': ['Медпункт, Терапевт, Врач Первый, 101, 04-05 09:00 10:00–11:00'],
    'two-row-header-schedule.xlsx': [FIRST],
    'time-range-in-one-cell.xlsx': [
      'Медпункт, Терапевт, Врач Первый, 101, 04-05 09:00 09:20 09:40 10:00 10:20 10:40 11:00 11:20 11:40 12:00 12:20 12:40–13:00',
    ],
    'times-with-ch.csv': ['Медпункт, Терапевт, Врач Первый, 101, 04-05 08:00 08:20–08:40'],
    'night-shift.csv': ['Зал, Стол, 04-05 22:00 23:00 00:00 01:00–02:00'],
    'whole-day-autumn.csv': ['Зал, Стол, 10-31 00:00–00:00'],
  }),
)('%s', async (name, expected) => {
  expect(await shifts(fixture(name))).toEqual(expected);
});

/** A file whose rows are all about one service at one location. */
const table = (headings, ...rows) => [`Локация;Услуга;${headings}`, ...rows.map((row) => `М;Т;${row}`)];
const read = (...lines) => lines.map((line) => (/^[-!]/.test(line) ? line : `М, Т, ${line}`));

function withChartFirst(bytes) {
  const archive = new AdmZip(bytes);
  const links = archive.readAsText('xl/_rels/workbook.xml.rels');
  const toChart = links.replace('worksheet" Target="worksheets/sheet1', 'chartsheet" Target="chartsheets/sheet1');
  archive.updateFile('xl/_rels/workbook.xml.rels', Buffer.from(toChart));
  archive.addFile('xl/chartsheets/sheet1.xml', Buffer.from('<chartsheet><drawing r:id="rId1"/></chartsheet>'));
  archive.deleteFile('xl/worksheets/sheet1.xml');
  return archive.toBuffer();
}

const USUAL = 'Дата;Начало;Конец;Минут';
const ROW = '05.04.2027;9:00;11:00;60';
const TWO_HOURS = '04-05 09:00 10:00–11:00';

test.each(
  Object.entries({
    'a date in each time': [table('Начало;Окончание;Минут', '05.04.2027 9:00:00;2027-04-05T11:00;60'), read(TWO_HOURS)],
    'a start under «Дата»': [table('Дата;Конец;Минут', '05.04.2027 9:00;11:00;60'), read(TWO_HOURS)],
    "1C's times with no date": [
      table(USUAL, '05.04.2027 0:00:00;01.01.0001 9:00:00;01.01.0001 11:00:00;60'),
      read(TWO_HOURS),
    ],
    'two dates that differ': [table(USUAL, '05.04.2027;06.04.2027 9:00;11:00;60'), ['! 2 Начало dates_differ']],
    'a period of days': [table(`${USUAL};Дата окончания`, `${ROW};09.04.2027`), ['! 2 Дата окончания several_days']],
    'a date with its hours': [table('Дата и время;Минут', 'Пн, 05.04.2027 9:00-11:00;60'), read(TWO_HOURS)],
    'a start under «Время»': [table('Дата;Время;Конец;Минут', ROW), read(TWO_HOURS)],
    'two ranges in a cell': [
      table('Дата;Часы приёма;Минут', '05.04.2027;"9-10\n14:00 – 15:00";60'),
      read('04-05 09:00 14:00–15:00'),
    ],
    'a day off': [
      table('Дата;Время;Минут', '05.04.2027;с 9 до 11;60', '06.04.2027;выходной;'),
      read(TWO_HOURS, '- 3 day_off'),
    ],
    'a cancelled shift': [
      table(`${USUAL};Статус`, `${ROW};Подтверждено`, '06.04.2027;9:00;11:00;60;Отменён'),
      read(TWO_HOURS, '- 3 cancelled'),
    ],
    'a ditto under a day off': [
      table('Дата;Время;Минут', '04.04.2027;выходной;', '05.04.2027;выходной;60', '-//-;9-11;-//-'),
      read(TWO_HOURS, '- 2 day_off', '- 3 day_off'),
    ],
    'a column of weekdays': [table(`День недели;${USUAL}`, `Пн;${ROW}`), read(TWO_HOURS, '- День недели')],
    'hours after a comma': [
      table('Дата;Начало;Конец;Длительность, час.', '05.04.2027;9:00;12:00;1,5'),
      read('04-05 09:00 10:30–12:00'),
    ],
    'hours in a row of units': [
      ['Локация;Услуга;Дата;Начало;Конец;Длительность', ';;;чч:мм;чч:мм;ч', 'М;Т;05.04.2027;9:00;11:00;1'],
      read(TWO_HOURS),
    ],
    'a length that can only be hours': [
      table('Дата;Начало;Конец;Длительность', '05.04.2027;9:00;11:00;1'),
      ['! 1 Длительность unclear_column'],
    ],
    'a length in seconds': [
      table('Дата;Начало;Конец;Длительность (сек)', '05.04.2027;9:00;11:00;60'),
      ['! 1 Длительность (сек) unclear_column'],
    ],
    "Moscow's times for another zone": [
      table('Часовой пояс;Дата;Начало (МСК);Конец;Минут', `Asia/Omsk;${ROW}`),
      ['! 2 Начало (МСК) zone_differs'],
    ],
    nights: [
      table(
        USUAL,
        '05.04.2027;20:00;8:00;360',
        '05.04.2027;8:00;8:00 +1;720',
        '05.04.2027;8:00;06.04.2027 8:00;720',
        '05.04.2027;8:00;8:00;сутки',
      ),
      read('04-05 20:00 02:00–08:00', '04-05 08:00 20:00–08:00', '04-05 08:00 20:00–08:00', '04-05 08:00–08:00'),
    ],
    'slips that are no nights': [
      table(USUAL, ...['18:00;9:00', '9:00;1:00', '9:00;9:00'].map((hours) => `05.04.2027;${hours};60`)),
      [2, 3, 4].map((row) => `! ${row} to ends_before_start`),
    ],
    'a day and a night when the clocks go forward': [
      table(
        `Часовой пояс;${USUAL}`,
        'Europe/Berlin;28.03.2027;0:00;24:00;1440',
        'Europe/Berlin;27.03.2027;22:00;6:00;480',
      ),
      read('03-28 00:00–00:00', '03-27 22:00–06:00'),
    ],
    'names on the lines of a cell': [
      table(
        `Врач;Кабинет;${USUAL}`,
        ...[
          '"Орлов И.И.\nКим Анна";"101\n102"',
          '"Орлова\nАнна Петровна";"Кабинет\n101"',
          'Орлов И.И., Ким А.А.;101, 102',
          '"Орлов\nПетрова";"Большой\nзал"',
          'Орлов, терапевт;1/2',
        ].map((names) => `${names};${ROW}`),
      ),
      read(
        ...[
          'Орлов И.И., Ким Анна, 101, 102',
          'Орлова Анна Петровна, Кабинет 101',
          'Орлов И.И., Ким А.А., 101, 102',
          'Орлов, Петрова, Большой зал',
          'Орлов, терапевт, 1/2',
        ].map((names) => `${names}, ${TWO_HOURS}`),
      ),
    ],
    'a doctor in three columns': [
      table(`Фамилия;Имя;Отчество;${USUAL}`, `Орлов;Иван;Ильич;${ROW}`),
      read(`Орлов Иван Ильич, ${TWO_HOURS}`),
    ],
    'lists of names': [
      table(
        `Врач;${USUAL}`,
        ...['1. Орлов И.И.\n2. Ким А.А.', 'Орлов И.И.,\nКим А.А.', 'Орлов И.И.;\nКим А.А.'].map(
          (names) => `"${names}";${ROW}`,
        ),
      ),
      read(...Array(3).fill(`Орлов И.И., Ким А.А., ${TWO_HOURS}`)),
    ],
    'two services in a cell': [
      [`Локация;Услуга;${USUAL}`, `М;"Терапевт\nХирург";${ROW}`],
      ['! 2 Услуга ambiguous_lines'],
    ],
    'a day that ends at 23:59': [
      table(USUAL, '05.04.2027;0:00;23:59;1440', '05.04.2027;23:00;23:59;59'),
      read('04-05 00:00–00:00', '04-05 23:00–23:59'),
    ],
    'hours in words': [table('Дата;Начало;Конец;Длительность в часах', '05.04.2027;9:00;11:00;1'), read(TWO_HOURS)],
    'a second shift in the row': [table(`${USUAL};Начало 2`, `${ROW};14:00`), ['! 1 Начало 2 repeated_column']],
    'a location in the title': [['Локация: М', `Услуга;${USUAL}`, `Т;${ROW}`], read(TWO_HOURS)],
    'lines that may be one name or two': [table(`Врач;${USUAL}`, `"Орлов\nКим";${ROW}`), ['! 2 Врач ambiguous_lines']],
    'columns that look like ours': [
      table(`ФИО врача;Обед;Кто ещё;Кол-во человек;${USUAL}`, `Орлов;10:00-10:30;Ким А.А.;5;${ROW}`),
      ['! 1 ФИО врача unclear_column', '! 1 Обед unclear_column', '! 1 Кол-во человек unclear_column'],
    ],
    'columns that do not': [
      table(`Врач;Специальность;Телефон врача;Цена;Примечание;Перерыв;${USUAL}`, `Орлов;ЛОР;1;500;Натощак;;${ROW}`),
      read(`Орлов, ${TWO_HOURS}`, '- Специальность', '- Телефон врача', '- Цена', '- Примечание', '- Перерыв'),
    ],
    'a break under a heading of its own': [
      [
        'Локация;Услуга;Дата;Приём;;Перерыв;;Минут',
        ';;;Начало;Конец;Начало;Конец;',
        'М;Т;05.04.2027;9:00;12:00;10:00;11:00;60',
      ],
      ['! 2 Перерыв Начало unclear_column', '! 2 Перерыв Конец unclear_column'],
    ],
    'rows under their dates and doctors': [
      [
        'Локация;Услуга;Время;Минут',
        'Понедельник, 5 апреля 2027',
        'Врач: Орлов',
        'М;Т;9-11;60',
        'Врач: Ким',
        'М;Т;9-11;60',
        '06.04.2027',
        'М;Т;9-10;60',
      ],
      read(`Орлов, ${TWO_HOURS}`, `Ким, ${TWO_HOURS}`, '04-06 09:00–10:00'),
    ],
    'rows under names that say nothing of themselves': [
      [`Локация;Услуга;${USUAL}`, 'Орлов И.И.', `М;Т;${ROW}`],
      ['! 2 #groups unclear_groups'],
    ],
    'a service named like a total, a total and a signature': [
      [
        'УТВЕРЖДАЮ',
        `Услуга;Локация;${USUAL}`,
        `Total body;М;${ROW}`,
        'Итого часов;;;;2',
        'Главный врач;________;Орлов И.И.;05.04.2027',
      ],
      [`М, Total body, ${TWO_HOURS}`, '- 1 title', '- 4 total', '- 5 signature'],
    ],
    'a last row that lacks its start': [table(USUAL, ROW, '06.04.2027;;11:00;60'), ['! 3 Начало empty']],
    'typed moments, lengths and units': [
      workbook([
        [
          `Локация;Услуга;${USUAL};Мест`,
          [
            'М',
            'Т',
            formatted(46482, 'dddd, d mmmm'),
            formatted(46482.375, 'dd.mm.yyyy hh:mm'),
            formatted(45000 + 11 / 24, 'h:mm'),
            formatted(1 / 24, '[mm]'),
            formatted(5, '0" чел."'),
          ],
          ['М', 'Т', 46482, formatted(8 / 24, '[h]:mm'), formatted(32 / 24, '[h]:mm'), formatted(12, '0" ч"')],
          ['М', 'Т', 46482, formatted(900, '00\\:00'), formatted(1030, '00\\:00'), formatted(1.5, '0" ч"')],
        ],
      ]),
      read(`${TWO_HOURS}, 5`, '04-05 08:00 20:00–08:00', '04-05 09:00–10:30'),
    ],
    'a cover, a list of services and a second table': [
      workbook([
        ['График'],
        table(USUAL, ROW),
        ['Услуга;Длительность', 'Т;60'],
        table('Дата;Время;Минут', '06.04.2027;9-10;60'),
      ]),
      read(TWO_HOURS, '04-06 09:00–10:00', '- Лист1', '- Лист3'),
    ],
    'a chart on the first sheet': [withChartFirst(workbook([['x'], table(USUAL, ROW)])), read(TWO_HOURS, '- Лист1')],
    'a sheet that lacks one column': [
      workbook([table(USUAL, ROW), table('Дата;Начало;Конец', '06.04.2027;9:00;10:00')]),
      ['! unclear_sheet'],
    ],
  }),
)('%s', async (_, [file, expected]) => {
  expect(await shifts(file)).toEqual(expected);
});

test.each([
  [
    table(`${USUAL};Обед`, '05.04.2027;9:00;12:30;60;10:00-10:30'),
    { Обед: 'break' },
    read('04-05 09:00 10:30 11:30–12:30'),
  ],
  [
    table(`${USUAL};Обед с;Обед до`, '05.04.2027;22:00;2:00;60;0:00;1:00'),
    { 'Обед с': 'breakFrom', 'Обед до': 'breakTo' },
    read('04-05 22:00 23:00 01:00–02:00'),
  ],
  [
    table('Дата;Время;Вечер;Минут', '05.04.2027;9-10;17:00-18:00;60'),
    { Вечер: 'hours' },
    read('04-05 09:00 17:00–18:00'),
  ],
  [table(`Врач;Медсестра;${USUAL}`, `Орлов;Ким;${ROW}`), { Медсестра: 'specialist' }, read(`Орлов, Ким, ${TWO_HOURS}`)],
  [[`Услуга;${USUAL}`, 'Липецк', `Т;${ROW}`], { '#groups': 'location' }, [`Липецк, Т, ${TWO_HOURS}`]],
])('what is said of the columns is followed: %#', async (file, columns, expected) => {
  expect(await shifts(file, { columns })).toEqual(expected);
});
