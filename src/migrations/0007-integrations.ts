import type { Migration } from '../platform/database/migrate.ts';

export default {
  name: 'integrations',
  sql: `
    CREATE TABLE webhooks (
      id uuid PRIMARY KEY,
      url text NOT NULL,
      secret text NOT NULL,
      types text[] NOT NULL,
      event_id uuid REFERENCES events ON DELETE CASCADE,
      active boolean NOT NULL DEFAULT true,
      -- It hears of journal entries after this one.
      after_seq bigint NOT NULL,
      failing_since timestamptz,
      paused_until timestamptz,
      created_at timestamptz NOT NULL
    );

    -- No body is stored: it is made from the journal entry at each attempt.
    CREATE TABLE webhook_deliveries (
      webhook_id uuid NOT NULL REFERENCES webhooks ON DELETE CASCADE,
      seq bigint NOT NULL,
      -- Not made from the entry's number, which comes round again after a restore.
      id uuid NOT NULL DEFAULT gen_random_uuid(),
      state text NOT NULL DEFAULT 'queued',
      attempts integer NOT NULL DEFAULT 0,
      next_attempt_at timestamptz,
      last_attempt_at timestamptz,
      result text,
      PRIMARY KEY (webhook_id, seq)
    );
    CREATE INDEX webhook_deliveries_queue ON webhook_deliveries (webhook_id, next_attempt_at, seq) WHERE state = 'queued';
    CREATE INDEX webhook_deliveries_failed ON webhook_deliveries (webhook_id) WHERE state = 'failed';

    CREATE TABLE bitrix_syncs (
      id uuid PRIMARY KEY,
      mode text NOT NULL,
      state text NOT NULL,
      actor_id uuid,
      started_at timestamptz NOT NULL,
      busy_until timestamptz NOT NULL,
      counts jsonb,
      error text
    );
    CREATE UNIQUE INDEX bitrix_syncs_one_at_a_time ON bitrix_syncs (state) WHERE state = 'running';

    -- The portal accounts of erased people, which a sync must not bring back.
    CREATE TABLE bitrix_erasures (identity_hash text PRIMARY KEY);
  `,
} satisfies Migration;
