import { readFileSync } from 'node:fs';

export const sample = (name) => readFileSync(new URL(`../../samples/health-week-${name}.csv`, import.meta.url));

export const HEADINGS = 'Location;Time zone;Service;Specialist;Room;Date;From;To;Minutes;Capacity';

/** A schedule file. Each row changes this one: Dr Orlov in Lipetsk on 5 April from 9 to 10, in three visits. */
export function scheduleFile(...rows) {
  const usual = {
    location: 'Lipetsk',
    zone: 'Europe/Moscow',
    service: 'Cardiologist',
    specialist: 'Orlov',
    room: '101',
    date: '05.04.2027',
    from: '9:00',
    to: '10:00',
    minutes: 20,
    capacity: 1,
  };
  return Buffer.from([HEADINGS, ...rows.map((row) => Object.values({ ...usual, ...row }).join(';'))].join('\n'));
}

/** Each error of a refused file, as `row column reason`. */
export function faultsOf({ status, body }) {
  if (status !== 422) throw new Error(`The answer was ${status}: ${JSON.stringify(body)}`);
  return body.errors.map(({ row, column, reason }) => `${row} ${column} ${reason}`);
}

export function counts(added, changed, removed, unchanged) {
  return { added, changed, removed, unchanged };
}

export function slotCounts(added, changed, removed, unchanged, notInFile = 0) {
  return { ...counts(added, changed, removed, unchanged), notInFile };
}
