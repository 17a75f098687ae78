import { z } from 'zod';
import { Flag, Id, LocalDate, Name, text } from './common.ts';
import { MAX_CAPACITY, MAX_COURSE_DATES } from './slots.ts';

// Planning speaks in dates and times on the wall clock of each slot's location, and never in instants.

export const MAX_GENERATED_SLOTS = 20_000;
export const MAX_SLOTS_AT_ONCE = 5000;
const MAX_SHIFT_MINUTES = 366 * 1440;

const PlanDate = LocalDate.refine((date) => date >= '2000' && date < '2190', 'Must be in the years 2000 to 2189');

/** `09:30` on the wire, minutes after midnight inside. */
const TimeOfDay = z.codec(
  z.string().regex(/^(([01]\d|2[0-3]):[0-5]\d|24:00)$/, 'Must be a time such as 09:30'),
  z.int(),
  {
    decode: (written) => Number(written.slice(0, 2)) * 60 + Number(written.slice(3)),
    encode: (minutes) =>
      [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':'),
  },
);

const Hours = z.strictObject({ from: TimeOfDay, to: TimeOfDay });
export type Hours = z.output<typeof Hours>;

export const Meeting = z.strictObject({
  date: PlanDate,
  from: TimeOfDay,
  minutes: z.int().min(1).max(MAX_SHIFT_MINUTES).describe('How long it lasts.'),
});
export type Meeting = z.output<typeof Meeting>;

const ShownMeeting = z.object({ date: z.string(), from: TimeOfDay, to: TimeOfDay, minutes: z.int() });
export type ShownMeeting = z.output<typeof ShownMeeting>;

const ResourceIds = z.array(Id).max(20);
const Capacity = z.int().min(1).max(MAX_CAPACITY);

export const DryRun = z.object({
  dryRun: Flag.optional().describe('Answer with what would happen, and save nothing.'),
});

export const Warnings = z.object({
  past: z.int().describe('Visits that would start in the past.'),
  away: z
    .array(z.object({ resourceId: z.string(), visits: z.int(), first: ShownMeeting }))
    .describe('Visits that would fall within an absence of their specialist or room.'),
});
export type Warnings = z.output<typeof Warnings>;

export const Outline = z.object({
  days: z.array(z.object({ locationId: z.string(), dates: z.array(z.string()) })).describe('On which slots begin.'),
  links: z
    .array(z.object({ locationId: z.string(), serviceId: z.string(), resourceIds: z.array(z.string()) }))
    .describe('What has slots together.'),
});
export type Outline = z.output<typeof Outline>;

export const CalendarQuery = z.object({
  firstDate: PlanDate,
  days: z.coerce.number<string | number>().int().min(1).max(31).default(7),
  locationId: Id.optional(),
  serviceId: Id.optional(),
  resourceId: Id.optional(),
});
export type CalendarQuery = z.output<typeof CalendarQuery>;

export const PlannedSlot = z.object({
  id: z.string(),
  locationId: z.string(),
  serviceId: z.string(),
  resourceIds: z.array(z.string()),
  meetings: z
    .array(
      ShownMeeting.extend({
        resourceIds: z.array(z.string()).optional().describe("Only when they are not the slot's own."),
      }),
    )
    .describe('One, or every meeting of a course.'),
  capacity: z.int(),
  taken: z.int(),
  withdrawn: z.boolean(),
  version: z.int(),
});
export type PlannedSlot = z.output<typeof PlannedSlot>;

export const Calendar = z.object({
  slots: z.array(PlannedSlot),
  more: z.boolean().describe(`Only the first ${MAX_SLOTS_AT_ONCE} are given: narrow the filter.`),
});
export type Calendar = z.output<typeof Calendar>;

export const Pattern = z.strictObject({
  locationId: Id,
  serviceId: Id,
  resourceIds: ResourceIds.default([]),
  firstDate: PlanDate,
  lastDate: PlanDate,
  weekdays: z.array(z.int().min(1).max(7)).min(1).max(7).optional().describe('Monday is 1. Left out, every day.'),
  exceptDates: z.array(PlanDate).max(1000).default([]),
  ...Hours.shape,
  overnight: z
    .boolean()
    .optional()
    .describe('`to` is on the next day. A night of usual length, such as 20:00 to 08:00, needs no flag.'),
  minutes: z.int().min(1).max(1440).optional().describe('Of one visit. Left out, a visit lasts until the next break.'),
  gap: z.int().min(0).max(1440).default(0).describe('Minutes after each visit.'),
  breaks: z.array(Hours).max(20).default([]),
  capacity: Capacity.default(1),
  course: z.boolean().default(false).describe('Each time of day is one slot over all the dates, booked as a whole.'),
});
export type Pattern = z.output<typeof Pattern>;

export const Generated = z.object({
  slots: z.int().describe('Added, or to be added.'),
  places: z.int(),
  existing: z.int().describe('Left out because just such a slot is there.'),
  clashes: z.int().describe('Visits at which a resource is busy. With any, nothing is saved.'),
  warnings: Warnings,
  dayCount: z.int(),
  days: z
    .array(
      z.object({
        date: z.string(),
        visits: z.array(z.object({ ...Hours.shape, exists: z.boolean(), busyResourceIds: z.array(z.string()) })),
      }),
    )
    .describe('The first 31, and the first 31 that have a clash.'),
});
export type Generated = z.output<typeof Generated>;

const Picked = z
  .array(z.strictObject({ id: Id, version: z.int().describe('If the slot has been edited since, 409 `stale`.') }))
  .min(1)
  .max(MAX_SLOTS_AT_ONCE);
export type Picked = z.output<typeof Picked>;

const ShiftMinutes = z
  .int()
  .min(-MAX_SHIFT_MINUTES)
  .max(MAX_SHIFT_MINUTES)
  .describe('On the wall clock; 1440 is a day.');
const Reason = text(500).optional().describe('Told to the people who lose their place.');

const Previewed = z
  .string()
  .max(100)
  .optional()
  .describe('The `digest` of a dry run. If anyone would now fare otherwise, 409 `stale` (`bookings_changed`).');
const AskFirst = z
  .boolean()
  .describe(
    'A new time is offered, in place of the booking, to someone who has arrived, or if it is earlier and within the ' +
      'minimum notice.',
  );

export const BulkEdit = z.strictObject({
  slots: Picked,
  capacity: Capacity.optional(),
  specialistIds: ResourceIds.max(10).optional().describe("In place of a slot's specialists."),
  roomIds: ResourceIds.max(10).optional().describe('In place of its rooms.'),
  onlyMeeting: z
    .int()
    .min(1)
    .optional()
    .describe('For one course: `specialistIds` and `roomIds` are for just the meeting with this number, from 1.'),
  shiftMinutes: ShiftMinutes.optional(),
  meetings: z.array(Meeting).min(1).max(MAX_COURSE_DATES).optional().describe('New times, for one slot.'),
  askFirst: AskFirst.default(false),
  previewed: Previewed,
});
export type BulkEdit = z.output<typeof BulkEdit>;

export const BulkRemoval = z.strictObject({
  slots: Picked,
  withdrawBooked: z.boolean().optional().describe('Otherwise a booked slot refuses the whole call.'),
  reason: Reason,
  previewed: Previewed,
});
export type BulkRemoval = z.output<typeof BulkRemoval>;

export const BulkRestoration = z.strictObject({ slots: Picked, previewed: Previewed });
export type BulkRestoration = z.output<typeof BulkRestoration>;

const SlotCount = z.object({ slots: z.int() });

export const EventCopy = z.strictObject({
  title: Name,
  firstDate: PlanDate.optional().describe(
    'Where the first slot that is not withdrawn goes. Left out, no slots are copied.',
  ),
  withoutResources: z.boolean().optional().describe('Leave specialists and rooms out of the slots.'),
});
export type EventCopy = z.output<typeof EventCopy>;

export const CopyQuery = z.object({ firstDate: PlanDate, withoutResources: Flag.optional() });
export type CopyQuery = z.output<typeof CopyQuery>;

export const CopiedEvent = SlotCount.extend({ id: z.string() });

export const Absence = z.object({
  resourceId: Id,
  firstDate: PlanDate,
  from: TimeOfDay.default(0).describe('On the first date.'),
  lastDate: PlanDate,
  to: TimeOfDay.default(1440).describe('On the last date.'),
});
export type Absence = z.output<typeof Absence>;

export const NotedAbsence = Absence.extend({ id: z.string() });
export type NotedAbsence = z.output<typeof NotedAbsence>;

export const AbsenceId = z.strictObject({ id: Id });

const Contact = z.object({
  name: z.string().describe("The attendee's."),
  ownerName: z.string().nullable().describe('Who booked, when that is someone else.'),
  personnelNumber: z.string().nullable().describe("The owner's, as the phone is."),
  phone: z.string().nullable(),
});

const Affected = Contact.extend({ bookingId: z.string(), slotId: z.string() });

export const Impact = z.object({
  slots: z.array(PlannedSlot.extend({ first: ShownMeeting.describe('Its first meeting within the period.') })),
  people: z.array(Affected),
  substituteIds: z
    .array(z.string())
    .describe("Resources of the same kind that are free, and not away, for these slots' meetings in the period."),
  otherEvents: z
    .array(z.object({ id: z.string(), title: z.string() }))
    .describe("The caller's, with slots in the period too."),
});
export type Impact = z.output<typeof Impact>;

export const Remedy = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('substitute'), resourceId: Id }),
  z.strictObject({ kind: z.literal('shift'), minutes: ShiftMinutes, askFirst: AskFirst.default(true) }),
  z.strictObject({ kind: z.literal('move'), reason: Reason }),
  z.strictObject({ kind: z.literal('withdraw'), reason: Reason }),
]);
export type Remedy = z.output<typeof Remedy>;

export const Disruption = z.strictObject({ ...Absence.shape, slots: Picked, remedy: Remedy, previewed: Previewed });
export type Disruption = z.output<typeof Disruption>;

const Fate = z
  .enum(['stays', 'shifted', 'moved', 'shortened', 'displaced', 'rebooked', 'offered', 'cancelled'])
  .describe(
    'With the last four the booking is cancelled. Its person then waits at the head of the waitlist, has a new ' +
      'booking, has an offer, or has none of these.',
  );
export type Fate = z.output<typeof Fate>;

export const Aftermath = SlotCount.extend({
  kept: z.int().optional().describe('Slots that were left as they are, because their visits are over.'),
  people: z.array(
    z.object({
      bookingId: z.string(),
      locationId: z.string(),
      serviceId: z.string(),
      from: ShownMeeting.describe('The visit that they had; of a course, the first meeting that changes.'),
      fate: Fate,
      to: ShownMeeting.optional().describe('For `shifted`, `moved`, `rebooked` and `offered`.'),
      overLimit: z.literal(true).optional().describe('The new week now holds more of their bookings than the limit.'),
      person: Contact.optional().describe('Only in a dry run.'),
    }),
  ),
  warnings: Warnings,
  digest: z.base64url().describe('Send it as `previewed` to save just this.'),
});
export type Aftermath = z.output<typeof Aftermath>;

export const SlotsChanged = Aftermath.partial({ people: true, warnings: true, digest: true }).describe(
  '`people`, `warnings` and `digest` come only from a dry run.',
);
export type SlotsChanged = z.output<typeof SlotsChanged>;
