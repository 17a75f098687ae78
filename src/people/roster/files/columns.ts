import type { Columns } from '../../../platform/spreadsheets/headings.ts';

export const ROSTER_COLUMNS = {
  personnelNumber: {
    ru: 'Табельный номер',
    en: 'Personnel number',
    also: ['Табельный', 'Табельный №', 'Таб. номер', 'Таб. №', 'Employee number', 'Employee ID'],
    required: true,
    mayBeEmpty: true,
  },
  name: { ru: 'ФИО', en: 'Name', also: ['Фамилия Имя Отчество', 'Сотрудник', 'Full name'], required: true },
  department: { ru: 'Подразделение', en: 'Department', also: ['Отдел'] },
  workplace: { ru: 'Место работы', en: 'Workplace' },
  email: { ru: 'E-mail', en: 'Email', also: ['Почта', 'Электронная почта', 'Эл. почта', 'Email address'] },
  phone: {
    ru: 'Телефон',
    en: 'Phone',
    also: ['Тел.', 'Номер телефона', 'Мобильный телефон', 'Phone number', 'Mobile'],
  },
} satisfies Columns;
export type RosterColumn = keyof typeof ROSTER_COLUMNS;
