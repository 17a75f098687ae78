import { readFileSync } from 'node:fs';
import * as XLSX from '@e965/xlsx';
import { readRoster } from '../../src/people/roster/files/read-roster.ts';
import { readShifts } from '../../src/planning/files/read-shifts.ts';
import { visitsOf } from '../../src/planning/rules/shift.ts';
import { timeLabel, WallClock } from '../../src/planning/rules/wall-clock.ts';
import { plainUpload } from '../../src/platform/spreadsheets/upload.ts';

export const fixture = (name) => readFileSync(new URL(`files/${name}`, import.meta.url));

/** A sheet is its rows, or `{ rows, name, merges, levels, hidden }`. A row may be a string with `;` between its cells. */
export function workbook(sheets, bookType = 'xlsx') {
  const book = XLSX.utils.book_new();
  for (const [at, given] of sheets.entries()) {
    const { rows = given, name = `Лист${at + 1}`, merges = [], levels, hidden } = given;
    const sheet = XLSX.utils.aoa_to_sheet(rows.map((row) => row.split?.(';').map((cell) => cell || null) ?? row));
    sheet['!merges'] = merges.map(XLSX.utils.decode_range);
    sheet['!rows'] = levels?.map((level) => ({ level }));
    XLSX.utils.book_append_sheet(book, sheet, name);
    if (hidden) XLSX.utils.book_set_sheet_visibility(book, at, 1);
  }
  return XLSX.write(book, { type: 'buffer', bookType, bookSST: true });
}

export const formatted = (v, z) => ({ t: 'n', v, z });

/** What is read, then what is left out after a `-`; or the faults, each after a `!`. */
async function outcome(file, choice, read) {
  const upload = { ...plainUpload(Buffer.from(Array.isArray(file) ? file.join('\n') : file)), choice };
  try {
    const lines = await read(upload);
    const { sheets = [], columns = [], rows = [] } = upload.reading.leftOut ?? {};
    const leftOut = [
      ...sheets.map(({ name }) => name),
      ...columns,
      ...rows.map(({ row, reason }) => `${row} ${reason}`),
    ];
    return [...lines, ...leftOut.map((what) => `- ${what}`)];
  } catch (error) {
    if (!error.details) throw error;
    const { errors, reason, limit } = error.details;
    const named = ({ sheet, row, column, reason }) => ['!', sheet, row, column, reason].filter(Boolean).join(' ');
    return errors?.map(named) ?? [`! ${reason} ${limit}`];
  }
}

export const people = (file, choice = {}) =>
  outcome(file, choice, async (upload) =>
    (await readRoster(upload, 'RU', new Set(), new Date('2027-04-01'))).people.map(({ row, ...person }) =>
      Object.values(person).filter(Boolean).join(', '),
    ),
  );

/** Each shift as `location, service, names, 04-05 09:00 09:20…, capacity`, with the start of every visit and the last end. */
export const shifts = (file, choice = {}) =>
  outcome(file, choice, async (upload) => {
    const { shifts, faults } = await readShifts(upload, 0);
    faults.refuseIfAny();
    return shifts.map((shift) => {
      const clock = new WallClock(shift.timeZone ?? 'Europe/Moscow');
      const visits = visitsOf(shift, clock);
      if (visits.reason) return `! ${shift.row} ${visits.column} ${visits.reason}`;
      const time = (instant) => timeLabel(clock.read(instant).minutes);
      const times = `${shift.date.slice(5)} ${visits.map(({ start }) => time(start)).join(' ')}–${time(visits.at(-1).end)}`;
      const { location, service, specialists, rooms, capacity } = shift;
      return [location, service, ...specialists, ...rooms, times, ...(capacity === 1 ? [] : [capacity])].join(', ');
    });
  });
