import { z } from 'zod';
import { Instant } from './common.ts';

const MailStatus = z.object({
  configured: z.boolean(),
  queued: z.int(),
  failed: z.int().describe('Of the messages made in the last seven days.'),
  downSince: Instant.nullable(),
  error: z.string().nullable(),
});

const JobStatus = z.object({ name: z.string(), lastRunAt: Instant.nullable(), failingSince: Instant.nullable() });

const SourceStatus = z.object({
  id: z.string(),
  name: z.string(),
  paused: z.boolean(),
  failing: z.boolean().describe('Its last poll failed, or the next is overdue.'),
  lastGoodAt: Instant.nullable(),
});

const WebhookStatus = z.object({ active: z.int(), failing: z.int(), queued: z.int() });

const BackupStatus = z.object({
  kept: z.int().describe('How many nightly backups are kept; 0 when they are off.'),
  folder: z.string(),
  nextAt: Instant.nullable(),
  error: z.string().nullable().describe('Why the last one failed.'),
  files: z.array(z.object({ name: z.string(), bytes: z.int(), createdAt: Instant })).describe('Newest first.'),
});

export const Status = z.object({
  version: z.string(),
  database: z.object({ kind: z.enum(['postgres', 'embedded']), bytes: z.int() }),
  mail: MailStatus,
  jobs: z.array(JobStatus).describe('As they run on the instance that answered.'),
  journalBacklog: z.int().describe('Changes that mail, webhooks or the desk have yet to see.'),
  sources: z.array(SourceStatus),
  webhooks: WebhookStatus,
  backups: BackupStatus,
});
export type Status = z.output<typeof Status>;
