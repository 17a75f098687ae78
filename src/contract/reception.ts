import { z } from 'zod';
import { Attendance, BookingFilter, BookingStatus } from './bookings.ts';
import { Instant, LocalDate, PageQuery } from './common.ts';

export const DayQuery = z.object({
  date: LocalDate.refine((date) => date >= '1970' && date < '2200', 'Must be from 1970 to 2199')
    .optional()
    .describe("Left out, today by the location's clock. The reception role may ask for no other day."),
});

export const VisitQuery = PageQuery.extend({ ...DayQuery.shape, search: BookingFilter.shape.search });
export type VisitQuery = z.output<typeof VisitQuery>;

/** What the front desk needs of a booking, and no more. */
export const Visit = z.object({
  id: z.string().describe("The booking's id."),
  code: z.string(),
  status: BookingStatus,
  attendance: Attendance.nullable(),
  unpaid: z.boolean().describe('Something is still due.'),
  paidInTest: z.boolean().describe("It was paid in a provider's test mode, with no real money."),
  start: Instant,
  end: Instant,
  meeting: z.object({ number: z.int(), of: z.int() }).nullable().describe('Only for a course.'),
  name: z.string().nullable().describe('Null once their data is erased.'),
  personnelNumber: z.string().nullable(),
  deactivated: z.boolean().describe('The person has been deactivated, as leavers are, and may not come.'),
  phoneEnding: z.string().nullable().describe('Four digits, to tell namesakes apart.'),
  service: z.string(),
  resources: z.array(z.string()),
});
export type Visit = z.output<typeof Visit>;

export const DayCounts = z.object({
  date: z.string(),
  visits: z.int().describe('Confirmed bookings.'),
  reserved: z.int().describe('Holds and offers whose deadline is still ahead.'),
  arrived: z.int(),
  noShow: z.int(),
  unmarked: z.int().describe('Visits marked neither way.'),
});
export type DayCounts = z.output<typeof DayCounts>;
