const DAY = 1440;
const EARLIEST_NIGHT = 14 * 60;
const LONGEST_NIGHT = 14 * 60;

/**
 * Whether hours whose end is not after their start plainly run into the next day: they end at midnight, or are a
 * night of usual length. `13:00–9:00` and `9:00–1:00` are far more often slips. Times are minutes after midnight.
 */
export function plainlyOvernight(from: number, to: number): boolean {
  return to <= from && from < DAY && (to === 0 || (from >= EARLIEST_NIGHT && to + DAY - from <= LONGEST_NIGHT));
}
