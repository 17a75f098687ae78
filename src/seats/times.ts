import type { Period } from '../contract/slots.ts';
import type { Times } from './rules/model.ts';

/** The periods in a `times` column, which the database gives as `{["2027-04-05 07:00:00+00","…"),…}`. */
export function readTimes(multirange: string): Period[] {
  return Array.from(multirange.matchAll(/"([^"]+)","([^"]+)"/g), ([, start, end]) => ({
    start: new Date(start!),
    end: new Date(end!),
  }));
}

export function writeTimes(times: Times): string {
  const iso = (instant: number): string => new Date(instant).toISOString();
  return `{${times.map(([start, end]) => `[${iso(start)},${iso(end)})`).join(',')}}`;
}

/** In order, with those that touch or overlap made one, as the database keeps them. */
export function joinedUp(windows: readonly { from: Date; to: Date }[]): Times {
  const times: [start: number, end: number][] = [];
  for (const { from, to } of windows.toSorted((one, other) => +one.from - +other.from)) {
    const last = times.at(-1);
    if (last && +from <= last[1]) last[1] = Math.max(last[1], +to);
    else times.push([+from, +to]);
  }
  return times;
}
