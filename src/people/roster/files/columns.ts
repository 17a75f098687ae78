import type { Columns } from '../../../platform/spreadsheets/headings.ts';
import { isFullName } from '../../../platform/spreadsheets/names.ts';

/** The columns of our own template and export. Other headings are those of 1C, Bitrix24 and Active Directory. */
export const ROSTER_COLUMNS = {
  personnelNumber: {
    ru: 'Табельный номер',
    en: 'Personnel number',
    also: ['Табельный', 'Табельный №', 'Таб. номер', 'Таб. №', 'Employee number', 'Employee ID'],
    weaker: [
      ...[
        'Таб. N',
        'Табельный N',
        'Таб. ном.',
        'Табель',
        'ТН',
        'Сотрудник.Табельный номер',
        'Сотрудник.Код',
        'Код сотрудника',
      ],
      ...['Номер сотрудника', 'Табельный номер сотрудника', 'Personnel no', 'Employee no', 'Staff number', 'Staff ID'],
    ],
    like: /табел|таб\.|^(внешний )?(id|код)$|personnel|employee.?(id|n)|samaccountname/,
    required: true,
    mayBeEmpty: true,
  },
  name: {
    ru: 'ФИО',
    en: 'Name',
    also: ['Фамилия Имя Отчество', 'Фамилия, имя, отчество (при наличии)', 'Сотрудник', 'Full name', 'DisplayName'],
    weaker: [
      ...[
        'ФИО сотрудника',
        'ФИО работника',
        'ФИО полностью',
        'Полное имя',
        'Работник',
        'Физическое лицо',
        'Сотрудник.ФИО',
        'Физическое лицо.ФИО',
        'Сотрудник.Физическое лицо',
        'Сотрудник.Физическое лицо.ФИО',
      ],
      ...['Имя и фамилия', 'Фамилия и имя', 'Фамилия Имя', 'Фамилия и инициалы', 'Фамилия И.О.', 'Выводимое имя'],
      ...['Отображаемое имя', 'Employee', 'Employee name', 'cn'],
    ],
    like: /ф\.? ?и\.? ?о|наименование|сотрудник|name/,
    holds: isFullName,
    required: true,
  },
  department: {
    ru: 'Подразделение',
    en: 'Department',
    also: ['Отдел'],
    weaker: [
      ...['Структурное подразделение', 'Подразделение организации', 'Текущее подразделение', 'Подразделения'],
      ...['Наименование подразделения', 'Сотрудник.Подразделение', 'Dept'],
    ],
    like: /подразделени|отдел|департамент|(^| )цех|участок|управлени|дирекци|служба|department|division/,
    many: true,
  },
  workplace: {
    ru: 'Место работы',
    en: 'Workplace',
    weaker: ['Территория', 'Офис', 'Office', 'physicalDeliveryOfficeName', 'Work location'],
    like: /мест\p{L}* работы|рабочее место|филиал|площадк|локаци|workplace|branch|location|\bsite/u,
  },
  email: {
    ru: 'E-mail',
    en: 'Email',
    also: ['Почта', 'Электронная почта', 'Эл. почта', 'Email address'],
    weaker: [
      ...['mail', 'Адрес электронной почты', 'Электронный адрес', 'Эл. адрес', 'Рабочий e-mail', 'E-mail рабочий'],
      ...['Рабочая почта', 'Корпоративная почта', 'Контактный e-mail', 'Емейл', 'Work email'],
      ...['Сотрудник.Email', 'Физическое лицо.Email', 'Сотрудник.Физическое лицо.Email'],
    ],
    like: /почт(?!ов)|mail|[еи]?м[еэ]йл/,
    holds: (text) => /^\S+@\S+\.\S+$/.test(text),
  },
  phone: {
    ru: 'Телефон',
    en: 'Phone',
    also: [
      ...['Тел.', 'Номер телефона', 'Мобильный телефон', 'Phone number', 'Mobile', 'MobilePhone', 'Телефон мобильный'],
      ...[
        'Мобильный',
        'Моб. телефон',
        'Моб. тел.',
        'Личный мобильный',
        'Личный мобильный телефон',
        'Сотовый',
        'Сотовый телефон',
      ],
    ],
    weaker: [
      'Рабочий телефон',
      'Телефон рабочий',
      'Контактный телефон',
      'telephoneNumber',
      'Telephone',
      'OfficePhone',
      'Work phone',
    ],
    like: /телефон|тел\.|мобильн|сотов|phone|mobile|\bcell/,
    holds: (text) => /^(\+\d|8[ (-]*9)[\d ()-]{9,}$/.test(text),
  },
} satisfies Columns;

/** Everything that a column of a roster can hold. */
export const ROSTER_MEANINGS = {
  ...ROSTER_COLUMNS,
  surname: { ru: 'Фамилия', en: 'Surname', also: ['Last name', 'Family name', 'sn'], standsFor: ['name'] },
  firstName: {
    ru: 'Имя',
    en: 'First name',
    also: ['Given name', 'Forename', 'Имя Отчество', 'Имя и отчество', 'Инициалы', 'И.О.'],
  },
  patronymic: { ru: 'Отчество', en: 'Patronymic', also: ['Middle name', 'Second name'] },
  status: {
    ru: 'Статус',
    en: 'Status',
    also: ['Состояние', 'Статус сотрудника', 'Состояние сотрудника', 'Сотрудник.Состояние', 'Employment status'],
    many: true,
  },
  active: { ru: 'Активен', en: 'Active', also: ['Активность', 'Работает', 'Enabled'], many: true },
  dismissed: {
    ru: 'Дата увольнения',
    en: 'Termination date',
    also: ['Уволен', 'Сотрудник.Дата увольнения', 'Leaving date', 'Disabled'],
    many: true,
  },
  phoneWithoutExtension: { ru: 'Телефон без добавочного', en: 'Phone without extension', standsFor: ['phone'] },
} satisfies Columns;
export type RosterColumn = keyof typeof ROSTER_MEANINGS;
