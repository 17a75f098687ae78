import type { Migration } from '../platform/database/migrate.ts';

export default {
  name: 'desk-orders',
  sql: `
    -- Whether the booking was held as far as the desk has read the journal, which its own row may be ahead of.
    ALTER TABLE own_holds ADD held boolean NOT NULL DEFAULT false;
    UPDATE own_holds SET held = true FROM bookings WHERE id = booking_id AND status = 'held';

    -- What each place was sold as, for the receipts of the sale and of its refunds.
    ALTER TABLE payment_attempts ADD lines jsonb;
    UPDATE payment_attempts SET lines = jsonb_build_array(
      jsonb_build_object('bookingId', booking_id, 'description', description, 'amountMinor', amount_minor))
    WHERE description IS NOT NULL;

    -- On a refund recorded by hand: the provider's ids of the refunds in its dashboard that are the same money and
    -- how much of it they come to, or that none is.
    ALTER TABLE payment_refunds ADD same_as text[] NOT NULL DEFAULT '{}',
      ADD matched_minor bigint NOT NULL DEFAULT 0, ADD separate boolean NOT NULL DEFAULT true;
    -- A record of 0.1.0 still waits for the provider's word, unless that has been entered beside it.
    UPDATE payment_refunds r SET separate = false
    FROM ledger paid JOIN payment_attempts USING (reference)
    WHERE paid.id = r.payment_id AND r.method <> paid.method AND (
      SELECT NOT coalesce(bool_or(l.amount_minor = r.amount_minor) OR sum(l.amount_minor) = r.amount_minor, false)
      FROM ledger l WHERE l.payment_id = paid.id AND l.kind = 'refund' AND l.method = paid.method
        AND NOT EXISTS (SELECT FROM payment_refunds WHERE payment_id = paid.id AND reference = l.reference));
    CREATE INDEX payment_refunds_same_as ON payment_refunds USING gin (same_as);
  `,
} satisfies Migration;
