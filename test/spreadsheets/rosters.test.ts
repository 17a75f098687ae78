import { expect, test } from 'vitest';
import { fixture, formatted, people, workbook } from './reading.ts';

const IVAN = '00001, Первый Иван, Склад, Липецк, a@example.com, +79000000001';
const PETR = '00002, Второй Пётр, Склад, Липецк, b@example.com, +79000000002';

test.each(
  Object.entries({
    '1c-capital-sharedstrings.xlsx': [IVAN, PETR],
    'merged-department.xlsx': [IVAN, PETR, '00003, Третья Анна, Бухгалтерия, Москва, c@example.com, +79000000003'],
    'number-with-dash-format.xlsx': [IVAN.replace('00001', '0000-00417')],
    'number-with-dash-format.ods': [IVAN.replace('00001', '0000-00417')],
    'totals-row.xlsx': [IVAN, PETR, '- 4 total'],
    'surname-and-name.xlsx': ['00001, First Ivan, Stores', '00002, Second Ivan, Stores'],
    'name-in-three-columns.xlsx': ['00001, Первый Иван Ильич, Склад'],
    'ad-displayname.csv': ['00001, Первый Иван, Склад, a@example.com, +79000000001'],
    'grouped-by-department.xlsx': [
      ...['00001, Первый Иван, Склад', '00002, Второй Пётр, Склад', '00003, Третья Анна, Бухгалтерия'],
      ...['- Должность', '- 1 title', '- 2 title'],
    ],
    'phone-extension.xlsx': ['! 2 Телефон phone_extension'],
    'rf-address.xlsx': [IVAN.replace('a@example.com', 'ivan@пример.рф')],
    'cp866.csv': ['! no_headings'],
  }),
)('%s', async (name, expected) => {
  expect(await people(fixture(name))).toEqual(expected);
});

const HEAD = 'Табельный номер;ФИО';
const TWO = [HEAD, '1;Орлов Иван', '2;Ким Анна'];
const BOTH = ['1, Орлов Иван', '2, Ким Анна'];

test.each(
  Object.entries({
    "1C's list of staff": [
      [
        '№ п/п;Сотрудник;Сотрудник.Табельный номер;Должность;Подразделение организации;Дата приема;Телефон мобильный;Рабочий телефон',
        '1;Орлов Иван Ильич (осн.);00ЗК-00001;Кладовщик;Склад;01.02.2020;89000000001;84950000001',
      ],
      [
        '00ЗК-00001, Орлов Иван Ильич, Склад, +79000000001',
        '- № п/п',
        '- Должность',
        '- Дата приема',
        '- Рабочий телефон',
      ],
    ],
    "Bitrix24's web page named .xls": [
      '<meta http-equiv="Content-type" content="text/html;charset=UTF-8" /><table border="1"><thead><tr><th>Табельный номер</th><th>Имя</th><th>Фамилия</th><th>E-Mail</th><th>Внутренний телефон</th><th>Личный мобильный</th><th>Подразделение</th></tr></thead><tbody><tr><td>007</td><td>Иван</td><td><a href="/user/1/">Орлов</a></td><td>a@example.com</td><td>123</td><td>+7 900 000-00-01</td><td>Отдел &quot;Б&quot;</td></tr></tbody></table>',
      ['007, Орлов Иван, Отдел "Б", a@example.com, +79000000001', '- Внутренний телефон'],
    ],
    'people who have left, by a date': [
      [`${HEAD};Дата увольнения`, '1;Орлов Иван;', '2;Ким Анна;01.04.2027', '3;Жуков Олег;31.03.2027'],
      [...BOTH, '- 4 left'],
    ],
    'people who have left, by a status or a flag': [
      [
        `${HEAD};Состояние;Enabled`,
        '1;Орлов Иван;Отпуск;True',
        '2;Ким Анна;;',
        '3;Жуков Олег;Уволен;',
        '4;Лис Ян;;False',
        '5;Лис Ия;;Нет',
      ],
      [...BOTH, '- 4 left', '- 5 left', '- 6 left'],
    ],
    "1C's fields of a person": [['Сотрудник.Код;Сотрудник.Физическое лицо.ФИО', ...TWO.slice(1)], BOTH],
    'an ID that may be a personnel number': [['ID;Сотрудник', '15;Иван Орлов'], ['! 1 ID unclear_column']],
    "PowerShell's export of a directory": [
      [
        '#TYPE Selected.Microsoft.ActiveDirectory.Management.ADUser',
        '"Name","DisplayName","GivenName","Surname","SamAccountName","EmployeeNumber","UserPrincipalName","EmailAddress","OfficePhone","MobilePhone","Office","Manager"',
        '"iorlov","Орлов Иван","Иван","Орлов","iorlov","1","iorlov@corp.local","a@example.com","101","+79000000001","Липецк","CN=Ким,DC=corp"',
      ],
      [
        '1, Орлов Иван, Липецк, a@example.com, +79000000001',
        ...[
          'Name',
          'GivenName',
          'Surname',
          'SamAccountName',
          'UserPrincipalName',
          'OfficePhone',
          'Manager',
          '1 title',
        ].map((what) => `- ${what}`),
      ],
    ],
    'LDAP attributes': [['employeeID,givenName,sn,middleName', '1,Иван,Орлов,Ильич'], ['1, Орлов Иван Ильич']],
    'a surname, then a name and patronymic': [
      ['Таб. №;Фамилия;Имя, отчество', '1;Орлов;Иван Ильич'],
      ['1, Орлов Иван Ильич'],
    ],
    'a whole name beside its surname': [
      ['Employee ID;Name;Surname', '1;Ivan Orlov;Orlov'],
      ['1, Ivan Orlov', '- Surname'],
    ],
    'a patronymic that the name lacks': [[`${HEAD};Отчество`, '1;Орлов Иван;Ильич'], ['! 1 Отчество unclear_column']],
    'a first name alone': [['Таб. №;Имя', '1;Иван'], ['! 1 Имя unclear_column']],
    'a name in two rows of headings': [
      [
        'Табельный номер;ФИО;;;Руководитель;',
        ';Фамилия;Имя;Отчество;ФИО;Телефон',
        '1;Орлов;Иван;Ильич;Ким А.А.;89000000001',
      ],
      ['1, Орлов Иван Ильич', '- Руководитель ФИО', '- Руководитель Телефон'],
    ],
    'a word of a heading in each row': [
      ['Табельный;ФИО;Место', 'номер;;работы', '1;Орлов Иван;Липецк'],
      ['1, Орлов Иван, Липецк'],
    ],
    'columns that are plainly something else': [
      [`${HEAD};ФИО руководителя;Код подразделения;Город;Дата рождения`, '1;Орлов Иван;Ким А.А.;12;Липецк;01.02.1990'],
      ['1, Орлов Иван', '- ФИО руководителя', '- Код подразделения', '- Город', '- Дата рождения'],
    ],
    'columns that look like ours': [
      [`${HEAD};Телефно;Контакт;Отдел;Цех`, '1;Орлов Иван;1;a@example.com;Производство;Цех 1'],
      ['! 1 Телефно unclear_column', '! 1 Контакт unclear_column', '! 1 Цех unclear_column'],
    ],
    'numbered columns, totals and signatures': [
      [
        HEAD,
        '1;2',
        '1;Орлов Иван',
        'Итого по складу;1',
        '2;Ким Анна',
        '2;Всего: 2 человека',
        '',
        'Начальник ОК;Петрова А.А.',
        'Кадровик;Ли В.В.',
      ],
      [...BOTH, '- 2 headings', '- 4 total', '- 6 total', '- 8 signature', '- 9 signature'],
    ],
    'a signature by a post that we do not know': [
      [...TWO, 'Табельщик;Петрова А.А.'],
      [...BOTH, '- 4 signature'],
    ],
    'a signature between pages': [
      [HEAD, '1;Орлов Иван', 'Начальник цеха;Петров А.А.', '2;Ким Анна'],
      [...BOTH, '- 3 signature'],
    ],
    'rows that are nobody': [
      [...TWO, 'HR manager;Jane Smith', '05.04.2027;Петрова А.А.', '02;Бухгалтерия', '3;Ли Вера'],
      ['! 4 Табельный номер not_a_person', '! 5 Табельный номер not_a_person', '! 6 ФИО not_a_person'],
    ],
    'groups that each repeat the headings': [
      ['Склад', HEAD, '1;Орлов Иван', '', 'Цех 1', HEAD, '2;Ким Анна'],
      ['1, Орлов Иван, Склад', '2, Ким Анна, Цех 1', '- 6 headings'],
    ],
    'pages that each repeat the title': [
      ['Список', HEAD, '1;Орлов Иван', 'Список', HEAD, '2;Ким Анна'],
      [...BOTH, '- 1 title', '- 4 title', '- 5 headings'],
    ],
    'a last person with no number': [[...TWO, ';Петрова Анна'], ['! 4 Табельный номер empty']],
    'a last number with no person': [[...TWO, 'АБ-3;'], ['! 4 ФИО empty']],
    'numbers that are logins': [
      [HEAD, 'orlov;Орлов И.И.', 'kim;Ким А.А.'],
      ['orlov, Орлов И.И.', 'kim, Ким А.А.'],
    ],
    'a second table with other headings': [[...TWO, 'ФИО;Табельный номер', 'Ли Вера;3'], ['! 4 other_headings']],
    'groups with labels and counts, under a company': [
      [
        `${HEAD};Ставок`,
        'ООО "Пример";;2',
        'Подразделение: Склад;;1',
        '1;Орлов Иван;1',
        'Подразделение: Цех 1 (1 чел.);;1',
        '2;Ким Анна;1',
      ],
      ['1, Орлов Иван, Склад', '2, Ким Анна, Цех 1', '- Ставок', '- 2 title'],
    ],
    'indented groups': [
      [HEAD, ';Завод', ';  Цех 1', '1;Орлов Иван', ';  Цех 2', '2;Ким Анна', ';Склад', '3;Ли Вера'],
      ['1, Орлов Иван, Завод / Цех 1', '2, Ким Анна, Завод / Цех 2', '3, Ли Вера, Склад'],
    ],
    'groups that may be nested': [
      [HEAD, 'Завод', 'Цех 1', '1;Орлов Иван', 'Склад', '2;Ким Анна'],
      ['! 3 nested_groups'],
    ],
    'groups by department and post': [
      ['Подразделение', 'Должность', HEAD, 'Склад', 'Грузчик', '1;Орлов Иван', 'Кладовщик', '2;Ким Анна'],
      ['1, Орлов Иван, Склад', '2, Ким Анна, Склад', '- 5 group', '- 7 group'],
    ],
    'a person with no number among groups': [
      [HEAD, ';Склад', '1;Орлов Иван', ';Ли Вера', '2;Ким Анна'],
      ['! 4 Табельный номер empty'],
    ],
    'groups beside a column of departments': [
      [`${HEAD};Отдел`, 'Уволенные', '1;Орлов Иван;Склад'],
      ['! 2 #groups unclear_groups'],
    ],
    'marks for "the same"': [
      [`${HEAD};Отдел`, '1;Орлов Иван;Склад', '2;Ким Анна;-//-'],
      BOTH.map((one) => `${one}, Склад`),
    ],
    'two people in a cell': [
      [HEAD, '"1\n2";"Орлов Иван\nКим Анна"'],
      ['! 2 Табельный номер several_people', '! 2 ФИО several_people'],
    ],
    'a wrapped name': [[HEAD, '1;"Орлов\nИван Ильич"'], ['1, Орлов Иван Ильич']],
    extensions: [
      [
        `${HEAD};Телефон`,
        ...['вн. 12', 'x12', '(доб. 12)', '#12', ', 12', '(123)'].map((end, at) => `${at};Ким;8 495 000-00-01 ${end}`),
      ],
      [2, 3, 4, 5, 6, 7].map((row) => `! ${row} Телефон phone_extension`),
    ],
    'an outline, in which people follow their sections': [
      workbook([
        {
          rows: [HEAD, 'Завод', 'Цех 1', '1;Орлов Иван', '2;Ким Анна', 'Склад', '3;Ли Вера'],
          levels: [0, 0, 1, 2, 1, 0, 1],
        },
      ]),
      ['1, Орлов Иван, Завод / Цех 1', '2, Ким Анна, Завод', '3, Ли Вера, Склад'],
    ],
    "1C's narrow columns, merged sideways and over two rows": [
      workbook([
        {
          rows: ['Табельный номер;;ФИО;;Должность', '1;;Орлов Иван;;Грузчик', ';;;;Сторож', '2;;Ким Анна;;Бухгалтер'],
          merges: ['A1:B1', 'C1:D1', 'A2:B3', 'C2:D3', 'A4:B4', 'C4:D4'],
        },
      ]),
      [...BOTH, '- Должность'],
    ],
    'one merged heading over the parts of a name': [
      workbook([{ rows: [HEAD, '1;Орлов;Иван'], merges: ['B1:C1'] }]),
      ['! 1 C repeated_column'],
    ],
    'numbers with formats': [
      workbook([
        [
          `${HEAD};Телефон`,
          [formatted(417, '00000'), 'Ким', formatted(9000000001, '"+7 "\\(000\\)\\ 000\\-00\\-00')],
          [formatted(12345, '#,##0.00'), 'Ли'],
        ],
      ]),
      ['00417, Ким, +79000000001', '12345, Ли'],
    ],
    'a sheet of those who have left': [
      workbook([TWO, { name: 'Уволенные', rows: [HEAD, '3;Ли Вера'] }]),
      ['! unclear_sheet'],
    ],
    'one number on two sheets': [
      workbook([TWO, [HEAD, '2;Ли Вера']], 'biff8'),
      ['! Лист2 2 Табельный номер repeated_person'],
    ],
  }),
)('%s', async (_, [file, expected]) => {
  expect(await people(file)).toEqual(expected);
});

test.each([
  [['Кто;Номерок', 'Орлов Иван;1'], { columns: { Кто: 'name', Номерок: 'personnelNumber' } }, ['1, Орлов Иван']],
  [['1;Орлов;Иван'], { columns: { A: 'personnelNumber', B: 'surname', C: 'firstName' } }, ['1, Орлов Иван']],
  [
    [`${HEAD};Отдел;Цех`, '1;Ким;Завод;Цех 1'],
    { columns: { Цех: 'department', Отдел: 'department' } },
    ['1, Ким, Завод / Цех 1'],
  ],
  [[`${HEAD};Отдел;Цех`, '1;Ким;Завод;Цех 1'], { columns: { Цех: 'ignore' } }, ['1, Ким, Завод', '- Цех']],
  [
    [`${HEAD};Телефон`, '1;Ким;84950000001 доб. 1'],
    { columns: { Телефон: 'phoneWithoutExtension' } },
    ['1, Ким, +74950000001'],
  ],
  [TWO, { columns: { Имя: 'name' } }, ['! Имя unknown_column']],
  [
    workbook([{ name: 'Склад', rows: TWO }, ['Notes']]),
    { columns: { '#sheet': 'department' } },
    [...BOTH.map((one) => `${one}, Склад`), '- Лист2'],
  ],
])('what is said of the columns is followed: %#', async (file, choice, expected) => {
  expect(await people(file, choice)).toEqual(expected);
});
