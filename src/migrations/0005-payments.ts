import type { Migration } from '../platform/database/migrate.ts';

export default {
  name: 'payments',
  sql: `
    -- An account outlives its use: payments under way and later refunds need the keys they were made with.
    -- No team means the installation's own events.
    CREATE TABLE payment_accounts (
      id uuid PRIMARY KEY,
      team_id uuid REFERENCES teams ON DELETE CASCADE,
      provider text NOT NULL,
      shop_id text,
      test boolean NOT NULL,
      secret_key text NOT NULL,
      webhook_secret text,
      receipts jsonb,
      failure text,
      failed_at timestamptz,
      UNIQUE NULLS NOT DISTINCT (team_id, provider, shop_id, test)
    );

    CREATE TABLE payment_settings (
      team_id uuid UNIQUE NULLS NOT DISTINCT REFERENCES teams ON DELETE CASCADE,
      account_id uuid REFERENCES payment_accounts ON DELETE SET NULL,
      instructions text NOT NULL
    );

    CREATE TABLE payment_attempts (
      id uuid PRIMARY KEY,
      booking_id uuid NOT NULL REFERENCES bookings ON DELETE CASCADE,
      account_id uuid NOT NULL REFERENCES payment_accounts ON DELETE CASCADE,
      amount_minor bigint NOT NULL,
      currency text NOT NULL,
      -- The receipt's line, and its e-mail address or phone: a partial refund repeats them. Erasure empties both.
      description text,
      receipt_to text,
      state text NOT NULL DEFAULT 'open',
      provider_id text,
      url text,
      -- What the ledger and refunds know the money by. For Stripe it differs from the session's id.
      reference text,
      created_at timestamptz NOT NULL,
      checked_at timestamptz,
      -- When to ask the provider next.
      due_at timestamptz
    );
    CREATE INDEX payment_attempts_booking ON payment_attempts (booking_id, created_at);
    CREATE INDEX payment_attempts_reference ON payment_attempts (reference) WHERE reference IS NOT NULL;
    CREATE INDEX payment_attempts_due ON payment_attempts (due_at) WHERE due_at IS NOT NULL;

    -- The intention to refund, stored before any money moves. The ledger gets the refund once it has.
    CREATE TABLE payment_refunds (
      id uuid PRIMARY KEY,
      payment_id uuid NOT NULL REFERENCES ledger,
      amount_minor bigint NOT NULL,
      currency text NOT NULL,
      method text NOT NULL,
      -- Whether the booking was confirmed when staff decided on this refund.
      had_place boolean NOT NULL,
      state text NOT NULL DEFAULT 'pending',
      reference text,
      failure text,
      actor_id uuid,
      request_key uuid UNIQUE,
      request_hash text,
      created_at timestamptz NOT NULL,
      due_at timestamptz
    );
    CREATE INDEX payment_refunds_payment ON payment_refunds (payment_id);
    CREATE INDEX payment_refunds_due ON payment_refunds (due_at) WHERE due_at IS NOT NULL;
  `,
} satisfies Migration;
