import { Temporal } from 'temporal-polyfill';
import { instantOf, offsetAt } from '../../platform/zones.ts';

export const MINUTE = 60_000;
export const DAY_MINUTES = 1440;
const DAY = DAY_MINUTES * MINUTE;

/** What a wall clock shows: a date such as `2027-04-05`, and the minutes since its midnight. */
export interface Wall {
  date: string;
  minutes: number;
}

/**
 * A zone's wall clock, over instants in milliseconds. Looking a zone up is slow and a schedule asks for each slot,
 * so it is done once a day, and each time only around a clock change.
 */
export class WallClock {
  readonly #offsets = new Map<number, number>();

  constructor(readonly timeZone: string) {}

  /** Null when a clock change skips that time. Minutes outside the day count into the days around it. */
  instant({ date, minutes }: Wall): number | null {
    const asIfUtc = Date.parse(date) + minutes * MINUTE;
    const offset = this.#steadyOffset(asIfUtc);
    if (offset !== null) return asIfUtc - offset;
    const wall = Temporal.PlainDateTime.from(new Date(asIfUtc).toISOString().slice(0, -1));
    return instantOf(wall, this.timeZone)?.getTime() ?? null;
  }

  read(instant: number): Wall {
    const asIfUtc = instant + (this.#steadyOffset(instant) ?? this.#offsetAt(instant));
    const date = dateOf(asIfUtc);
    return { date, minutes: Math.floor((asIfUtc - Date.parse(date)) / MINUTE) };
  }

  /** The offset, if it is the same for at least a day either side. */
  #steadyOffset(instant: number): number | null {
    const day = Math.floor(instant / DAY);
    const offset = this.#offsetOn(day - 1);
    return offset === this.#offsetOn(day + 2) ? offset : null;
  }

  #offsetOn(day: number): number {
    if (!this.#offsets.has(day)) this.#offsets.set(day, this.#offsetAt(day * DAY));
    return this.#offsets.get(day)!;
  }

  #offsetAt(instant: number): number {
    return offsetAt(instant, this.timeZone);
  }
}

/** Gives each zone one clock, for the length of one task. */
export function wallClocks(): (timeZone: string) => WallClock {
  const clocks = new Map<string, WallClock>();
  return (timeZone) => clocks.get(timeZone) ?? clocks.set(timeZone, new WallClock(timeZone)).get(timeZone)!;
}

export function addDays(date: string, days: number): string {
  return dateOf(Date.parse(date) + days * DAY);
}

export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY;
}

/** `09:30`. */
export function timeLabel(minutes: number): string {
  return [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':');
}

/** `2027-04-05 09:30`. */
export function wallLabel({ date, minutes }: Wall): string {
  const days = Math.floor(minutes / DAY_MINUTES);
  return `${addDays(date, days)} ${timeLabel(minutes - days * DAY_MINUTES)}`;
}

function dateOf(asIfUtc: number): string {
  return new Date(asIfUtc).toISOString().slice(0, 10);
}
