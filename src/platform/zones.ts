import { Temporal } from 'temporal-polyfill';

// The one place that converts between instants and wall clocks. SQL never does: the database's zone data may differ.

export function inZone(instant: Date, timeZone: string): Temporal.ZonedDateTime {
  return Temporal.Instant.fromEpochMilliseconds(instant.getTime()).toZonedDateTimeISO(timeZone);
}

/** The date on the wall there, as `2027-04-05`. */
export function localDateOf(instant: Date, timeZone: string): string {
  return inZone(instant, timeZone).toPlainDate().toString();
}

/** When the wall clock shows this: the first time if it does so twice, and null if a clock change skips it. */
export function instantOf(wall: Temporal.PlainDateTime, timeZone: string): Date | null {
  const zoned = wall.toZonedDateTime(timeZone);
  return zoned.toPlainDateTime().equals(wall) ? new Date(zoned.epochMilliseconds) : null;
}

export function startOfDay(localDate: string | Temporal.PlainDate, timeZone: string): Date {
  return new Date(Temporal.PlainDate.from(localDate).toZonedDateTime(timeZone).epochMilliseconds);
}
