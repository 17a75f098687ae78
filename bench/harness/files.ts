import * as XLSX from '@e965/xlsx';

const DAY_MS = 86_400_000;
const SERVICES = 500;
const LOCATIONS = 50;

/** A date counted from the first day of an event that begins in a month. */
export function eventDay(day: number): string {
  return new Date(Date.now() + (30 + day) * DAY_MS).toISOString().slice(0, 10);
}

/** Each day has one shift of each service, with its own specialist and room. A visit lasts 15 minutes. */
export function scheduleFile(rows: number, visitsPerShift: number): Buffer {
  const end = new Date((8 * 60 + visitsPerShift * 15) * 60_000).toISOString().slice(11, 16);
  return csv('Локация;Часовой пояс;Услуга;Специалист;Кабинет;Дата;Начало;Конец;Минут на приём', rows, (row) => {
    const n = row % SERVICES;
    const date = eventDay(Math.floor(row / SERVICES));
    return `Здравпункт ${n % LOCATIONS};Europe/Moscow;Услуга ${n};Врач ${n};${100 + n};${date};8:00;${end};15`;
  });
}

export function rosterFile(rows: number): Buffer {
  return csv('Табельный номер;ФИО;Подразделение;E-mail;Телефон', rows, (row) => {
    const digits = String(row).padStart(7, '0');
    return `${digits};Семёнов Пётр ${row};Производство / Цех ${row % 100};e${row}@example.com;8 (900) ${digits}`;
  });
}

/** The same table as Excel saves it, with shared strings. */
export function asWorkbook(file: Buffer): Buffer {
  const rows = String(file)
    .split('\r\n')
    .map((line) => line.split(';'));
  const workbook = XLSX.utils.book_new(XLSX.utils.aoa_to_sheet(rows, { dense: true }));
  return XLSX.write(workbook, { type: 'buffer', bookSST: true, compression: true }) as Buffer;
}

function csv(headings: string, rows: number, line: (row: number) => string): Buffer {
  return Buffer.from([headings, ...Array.from({ length: rows }, (_, row) => line(row))].join('\r\n'));
}
