import type { Migration } from '../platform/database/migrate.ts';

export default {
  name: 'providers',
  sql: `
    ALTER TABLE ledger ADD test boolean NOT NULL DEFAULT false;
    ALTER TABLE bookings ADD paid_in_test boolean NOT NULL DEFAULT false;

    -- An attempt learns its reference just after the ledger does. If the service stopped in between, the payment goes
    -- by the latest attempt for that person and slot.
    ALTER TABLE ledger DISABLE TRIGGER ledger_append_only;
    UPDATE ledger l SET test = true
    WHERE kind = 'payment' AND method IN ('yookassa', 'stripe') AND coalesce(
      (SELECT bool_or(test) FROM payment_attempts a JOIN payment_accounts c ON c.id = account_id
        WHERE a.reference = l.reference AND provider = l.method),
      (SELECT test FROM bookings b
        JOIN bookings same USING (person_id, slot_id)
        JOIN payment_attempts a ON a.booking_id = same.id AND a.state = 'open' AND a.created_at <= l.at
        JOIN payment_accounts c ON c.id = account_id AND provider = l.method
        WHERE b.id = l.booking_id
          AND NOT EXISTS (SELECT FROM ledger WHERE reference = l.reference AND method = l.method AND kind = 'refund')
        ORDER BY a.created_at DESC LIMIT 1));
    UPDATE ledger l SET test = true FROM ledger paid WHERE paid.id = l.payment_id AND paid.test;
    -- A refund that a bank sent back is a payment under the refund's reference, and may be refunded in its turn.
    UPDATE ledger l SET test = true FROM ledger sent
    WHERE sent.test AND sent.kind = 'refund' AND (sent.reference, sent.method) = (l.reference, l.method) AND NOT l.test;
    UPDATE ledger l SET test = true FROM ledger paid WHERE paid.id = l.payment_id AND paid.test AND NOT l.test;
    ALTER TABLE ledger ENABLE TRIGGER ledger_append_only;

    UPDATE bookings SET paid_in_test = true WHERE id IN (
      SELECT booking_id FROM (SELECT *, CASE kind WHEN 'payment' THEN 1 ELSE -1 END * amount_minor AS change FROM ledger) l
      GROUP BY booking_id
      HAVING bool_or(test) AND (sum(change) FILTER (WHERE test) > 0 OR coalesce(sum(change) FILTER (WHERE NOT test), 0) = 0));

    UPDATE journal SET data = data || jsonb_build_object('test', ledger.test) FROM ledger
    WHERE journal.kind IN ('payment.recorded', 'payment.refunded') AND ledger.id = (data ->> 'ledgerId')::uuid;

    -- Stored answers are replayed through today's schemas. Only staff's own payments have a key, so no line is a test.
    UPDATE command_outcomes SET outcome = jsonb_set(outcome::jsonb, '{line,test}', 'false')::text
    WHERE outcome::jsonb ? 'line';
    UPDATE command_outcomes SET outcome = jsonb_set(outcome::jsonb, '{booking,bill,test}', to_jsonb(
      EXISTS (SELECT FROM bookings WHERE id = (outcome::jsonb #>> '{booking,id}')::uuid AND paid_in_test)))::text
    WHERE jsonb_typeof(outcome::jsonb #> '{booking,bill}') = 'object';
  `,
} satisfies Migration;
