import { z } from 'zod';
import { Application, TYPED_FIELDS } from './bookings.ts';
import { Id, Instant, MAX_PAGE, PageQuery } from './common.ts';
import { MAX_ORDER_ITEMS } from './orders.ts';

/** An entry is `served` once it has a booking, and `lapsed` when its offer ran out or was declined. */
export const EntryStatus = z.enum(['waiting', 'offered', 'served', 'left', 'lapsed']);
export type EntryStatus = z.infer<typeof EntryStatus>;

export const MAX_WINDOWS = 400;

const Window = z.strictObject({ from: Instant, to: Instant });

export const NewEntry = Application.extend({
  serviceId: Id,
  attendeeIds: z
    .array(Id)
    .min(1)
    .max(MAX_ORDER_ITEMS)
    .refine((ids) => new Set(ids).size === ids.length, 'Names someone twice')
    .optional()
    .describe('The person, their dependants or both, who get places together or not at all. Left out, the person.'),
  locationId: Id.nullish(),
  from: Instant.nullish().describe('Slots that start at or after this.'),
  to: Instant.nullish().describe('Slots that start before this.'),
  windows: z
    .array(Window.refine(({ from, to }) => from < to, { path: ['to'], error: 'Must be after `from`' }))
    .min(1)
    .max(MAX_WINDOWS)
    .optional()
    .describe('In place of `from` and `to`: slots that start within any of these.'),
  replacesBookingId: Id.nullish().describe(
    "The booking to move when a better time comes. Left out, the person's next booking of this service; null asks for one more place.",
  ),
}).refine(({ windows, from, to }) => !windows || !(from ?? to), {
  path: ['windows'],
  error: 'Give either `windows`, or `from` and `to`',
});

export const WaitlistEntry = z.object({
  id: z.string(),
  eventId: z.string(),
  personId: z.string().describe('The owner.'),
  attendeeIds: z.array(z.string()),
  serviceId: z.string(),
  locationId: z.string().nullable(),
  from: Instant.nullable(),
  to: Instant.nullable(),
  windows: z.array(Window).describe('Empty for one unbroken range. Otherwise `from` and `to` span them all.'),
  status: EntryStatus,
  replacesBookingId: z.string().nullable(),
  bookingId: z.string().nullable().describe('The offer or booking that it led to.'),
  createdAt: Instant,
});
export type WaitlistEntry = z.output<typeof WaitlistEntry>;

export const EntryDetails = WaitlistEntry.extend({
  ...TYPED_FIELDS,
  position: z.int().nullable().describe('While waiting: 1 plus those ahead who could want the same place.'),
  event: z.object({ id: z.string(), title: z.string() }),
  service: z.object({ id: z.string(), name: z.string() }),
  location: z.object({ id: z.string(), name: z.string(), timeZone: z.string() }).nullable(),
  person: z.object({ name: z.string(), personnelNumber: z.string().nullable() }),
  attendees: z.array(z.object({ id: z.string(), name: z.string() })),
  displaced: z.boolean().describe('Their slot was withdrawn, which put them at the head of the queue.'),
});
export type EntryDetails = z.output<typeof EntryDetails>;

export const QueueQuery = PageQuery.extend({ serviceId: Id.optional(), locationId: Id.optional() });

export const Reordering = z.strictObject({
  entryIds: z
    .array(Id)
    .min(1)
    .max(MAX_PAGE)
    .describe('These entries swap places among themselves to stand in this order.'),
  toFront: z.boolean().optional().describe('Put them ahead of everyone else instead.'),
});

/** How many wait for a service at a location, or at any (null). */
export const Demand = z.object({ serviceId: z.string(), locationId: z.string().nullable(), waiting: z.int() });
