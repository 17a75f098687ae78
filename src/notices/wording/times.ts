import type { Period } from '../../contract/slots.ts';
import { gmtLabel, wallAsUtc } from '../../platform/zones.ts';

const STYLES = {
  day: { weekday: 'long', day: 'numeric', month: 'long', year: 'numeric' },
  shortDay: { day: 'numeric', month: 'long' },
  clock: { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' },
} satisfies Record<string, Intl.DateTimeFormatOptions>;

/** Making a format costs far more than using one. */
const formats = new Map<string, Intl.DateTimeFormat>();

export interface WallClock {
  /** `5 April, 10:00` */
  brief: (instant: Date) => string;
  /** `Monday, 5 April 2027, 10:00–10:30` */
  period: (period: Period) => string;
  /** `6 April, 11:00 GMT+3` */
  deadline: (instant: Date) => string;
}

export function wallClock(locale: string, timeZone: string): WallClock {
  function write(style: keyof typeof STYLES, instant: Date): string {
    const key = `${locale} ${style}`;
    if (!formats.has(key)) formats.set(key, new Intl.DateTimeFormat(locale, { ...STYLES[style], timeZone: 'UTC' }));
    return formats.get(key)!.format(wallAsUtc(instant, timeZone));
  }
  const brief = (instant: Date): string => `${write('shortDay', instant)}, ${write('clock', instant)}`;
  return {
    brief,
    period({ start, end }) {
      const until = write('day', start) === write('day', end) ? `–${write('clock', end)}` : ` – ${brief(end)}`;
      return `${write('day', start)}, ${write('clock', start)}${until}`;
    },
    deadline: (instant) => `${brief(instant)} ${gmtLabel(instant, timeZone)}`,
  };
}
