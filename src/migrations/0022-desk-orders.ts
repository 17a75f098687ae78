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

    -- On a refund recorded by hand: the provider's ids of the refunds in its dashboard that are the same money, or
    -- that none is. 0.1.0 entered both, so its records are left as they stand.
    ALTER TABLE payment_refunds ADD same_as text[] NOT NULL DEFAULT '{}', ADD separate boolean NOT NULL DEFAULT true;
    CREATE INDEX payment_refunds_same_as ON payment_refunds USING gin (same_as);
  `,
} satisfies Migration;
