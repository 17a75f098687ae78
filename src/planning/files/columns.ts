import type { Columns } from '../../platform/spreadsheets/headings.ts';

export const SCHEDULE_COLUMNS = {
  location: { ru: 'Локация', en: 'Location', also: ['Площадка', 'Место проведения'], required: true },
  timeZone: { ru: 'Часовой пояс', en: 'Time zone' },
  service: { ru: 'Услуга', en: 'Service', required: true },
  specialist: { ru: 'Специалист', en: 'Specialist', also: ['Врач', 'Тренер', 'Doctor', 'Coach'] },
  room: { ru: 'Кабинет', en: 'Room', also: ['Зал'] },
  date: { ru: 'Дата', en: 'Date', required: true },
  from: { ru: 'Начало', en: 'From', also: ['Время начала', 'Start', 'Start time'], required: true },
  to: { ru: 'Конец', en: 'To', also: ['Окончание', 'Время окончания', 'End', 'End time'], required: true },
  minutes: {
    ru: 'Минут на приём',
    en: 'Minutes',
    also: ['Минут', 'Минуты', 'Длительность', 'Duration', 'Minutes per visit'],
    required: true,
  },
  capacity: { ru: 'Мест', en: 'Capacity', also: ['Количество мест', 'Кол-во мест', 'Вместимость', 'Places'] },
  course: { ru: 'Курс', en: 'Course' },
} satisfies Columns;
export type ScheduleColumn = keyof typeof SCHEDULE_COLUMNS;

/** Between the names of several specialists or rooms in one cell. */
export const NAME_SEPARATOR = '; ';
