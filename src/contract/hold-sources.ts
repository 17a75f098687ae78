import { z } from 'zod';
import { Currency, Id, Instant, Name, text, TimeZone } from './common.ts';

const WindowHours = z.int().min(24).max(48);

const SourceFields = z.strictObject({
  name: Name,
  url: text(2000),
  token: text(4000)
    .regex(/^[ -~]*$/, 'Must be Latin letters, digits and signs')
    .nullable()
    .describe('Sent as the bearer token, and never shown again.'),
  windowHours: WindowHours,
  timeZone: TimeZone,
  currency: Currency,
  cron: text(200).describe("When to poll, in the source's zone."),
  paymentLink: text(2000)
    .regex(/^https?:\/\/[^\s/]\S*\{holdId\}\S*$/, 'Must be an http or https address with {holdId} in it')
    .nullable()
    .describe('A template, such as https://club.example/pay/{holdId}.'),
  paused: z.boolean(),
  teamId: Id.nullable().describe("Whose managers get its tasks. With no scope, only the installation's."),
  eventId: Id.nullable(),
  locationId: Id.nullable(),
});

export const SourcePatch = SourceFields.partial();
export type SourcePatch = z.output<typeof SourcePatch>;
export const NewSource = SourcePatch.required({ name: true, url: true });
export type NewSource = z.output<typeof NewSource>;

export const PollFailure = z.enum([
  'address_refused',
  'unreachable',
  'timeout',
  'cut_off',
  'too_large',
  'status',
  'not_json',
  'wrong_shape',
  'unreadable_row',
  'total_disagrees',
  'older_answer',
  'key_missing',
  'token_lost',
]);
export type PollFailure = z.infer<typeof PollFailure>;

export const SourceHealth = z.enum(['ok', 'waiting', 'paused', 'stale', 'failing']);
export type SourceHealth = z.infer<typeof SourceHealth>;

export const HoldSource = z.object({
  id: z.string(),
  name: z.string(),
  url: z.string().nullable().describe("Shown only to the installation's administrators."),
  hasToken: z.boolean(),
  windowHours: z.int(),
  timeZone: z.string(),
  currency: z.string(),
  cron: z.string(),
  paymentLink: z.string().nullable(),
  paused: z.boolean(),
  teamId: z.string().nullable(),
  eventId: z.string().nullable(),
  locationId: z.string().nullable(),
  health: SourceHealth,
  lastPollAt: Instant.nullable(),
  lastGoodAt: Instant.nullable(),
  lastRows: z.int().nullable(),
  nextPollAt: Instant,
  failure: PollFailure.nullable(),
  failureDetail: z.string().nullable().describe('The status, or the row and field, at fault.'),
  heldBack: z.int().describe('Tasks that wait for a manager to confirm that they were paid.'),
});
export type HoldSource = z.output<typeof HoldSource>;

export const PollResult = z.object({
  outcome: z.enum(['applied', 'failed', 'held_back', 'busy']),
  failure: PollFailure.optional(),
  failureDetail: z.string().optional(),
});
export type PollResult = z.output<typeof PollResult>;

export const Confirmation = z.strictObject({
  lastGoodAt: Instant.optional().describe('The poll that the manager saw. If there has been another, 409 `stale`.'),
});

export const HoldsQuery = z.object({ windowHours: z.coerce.number<string | number>().pipe(WindowHours).default(48) });

export const OwnHolds = z.object({
  rows: z.array(
    z.object({
      holdId: z.string(),
      personId: z.string(),
      groupId: z.string(),
      groupName: z.string(),
      priceMinor: z.int(),
      heldUntil: Instant,
      expired: z.boolean(),
      personName: z.string().optional(),
      phone: z.string().optional(),
    }),
  ),
  total: z.int(),
  asOf: Instant,
});
export type OwnHolds = z.output<typeof OwnHolds>;
