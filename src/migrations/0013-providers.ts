import type { ClientBase } from 'pg';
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
    CREATE INDEX bookings_paid_in_test ON bookings (event_id) WHERE paid_in_test;

    -- The provider's own lists have been compared with ours up to compared_until, and will be again at compare_at.
    ALTER TABLE payment_accounts ADD failed_call text, ADD compared_until timestamptz, ADD compare_at timestamptz;
    UPDATE payment_accounts SET failed_call = CASE WHEN failure IS NOT NULL THEN 'check' END,
      (compared_until, compare_at) = (SELECT coalesce(max(at), 'epoch'), coalesce(max(at), 'epoch') FROM journal);
    ALTER TABLE payment_accounts ALTER compared_until SET NOT NULL, ALTER compare_at SET NOT NULL;

    -- The settings that the sale's receipt was made with. For earlier sales, today's are the best that is known.
    ALTER TABLE payment_attempts ADD receipts jsonb;
    UPDATE payment_attempts a SET receipts = c.receipts FROM payment_accounts c WHERE c.id = a.account_id;

    -- The fiscal receipt of a line of the ledger. Nobody has looked at the earlier ones, so each is asked about.
    CREATE TABLE payment_receipts (
      id uuid PRIMARY KEY REFERENCES ledger,
      account_id uuid NOT NULL REFERENCES payment_accounts ON DELETE CASCADE,
      state text NOT NULL,
      created_at timestamptz NOT NULL,
      due_at timestamptz
    );
    CREATE INDEX payment_receipts_due ON payment_receipts (due_at) WHERE due_at IS NOT NULL;
    INSERT INTO payment_receipts
    SELECT l.id, a.account_id, 'pending', l.at, l.at
    FROM ledger l JOIN ledger paid ON paid.id = coalesce(l.payment_id, l.id) JOIN payment_attempts a ON a.reference = paid.reference
    WHERE l.method = 'yookassa' AND NOT l.test AND a.receipts IS NOT NULL
    ON CONFLICT DO NOTHING;

    -- Money that came for a booking that is not here. The amount is what is left of it after refunds.
    CREATE TABLE unmatched_payments (
      id uuid PRIMARY KEY,
      account_id uuid NOT NULL REFERENCES payment_accounts ON DELETE CASCADE,
      event_id uuid REFERENCES events ON DELETE SET NULL,
      reference text NOT NULL UNIQUE,
      amount_minor bigint NOT NULL,
      currency text NOT NULL
    );
    -- Its task has that reference as its hold_id.
    ALTER TABLE tasks DROP CONSTRAINT tasks_check,
      ADD CONSTRAINT tasks_check CHECK (num_nonnulls(source_id, booking_id) = (kind <> 'PAYMENT')::integer);
  `,
  convert: toIsoMinorUnits,
} satisfies Migration;

/** Every currency to which some version of Intl gives no fraction, though ISO 4217 does. */
const ISO_DIGITS = {
  2: 'AFN ALL COP HUF IDR IRR KPW LAK LBP MGA MMK PKR RSD SLL SOS SYP YER',
  3: 'IQD',
};

/**
 * 0.1.0 counted minor units as its Node's Intl did, and stored no word of which that was. So this asks the Node at hand,
 * and sums keep the worth at which the server charged, mailed and exported them. A hold source's sums stay as it sent them.
 */
async function toIsoMinorUnits(client: ClientBase): Promise<void> {
  const factors = Object.entries(ISO_DIGITS).flatMap(([digits, codes]) =>
    codes.split(' ').flatMap((currency) => {
      const before = new Intl.NumberFormat('en', { style: 'currency', currency }).resolvedOptions();
      const factor = 10 ** (Number(digits) - before.maximumFractionDigits!);
      return factor > 1 ? [`('${currency}', ${factor})`] : [];
    }),
  );
  await client.query(`
    CREATE TEMPORARY TABLE factors (currency, factor) AS VALUES ${factors.join(', ')};
    UPDATE services t SET price_minor = price_minor * factor FROM factors f WHERE f.currency = t.currency;
    UPDATE bookings t
    SET price_minor = price_minor * factor, discount_minor = discount_minor * factor, paid_minor = paid_minor * factor
    FROM factors f WHERE f.currency = t.currency;
    ALTER TABLE ledger DISABLE TRIGGER ledger_append_only;
    UPDATE ledger t SET amount_minor = amount_minor * factor FROM factors f WHERE f.currency = t.currency;
    ALTER TABLE ledger ENABLE TRIGGER ledger_append_only;
    UPDATE bookings b SET stray_minor = (
      SELECT coalesce(sum(CASE kind WHEN 'payment' THEN amount_minor ELSE -amount_minor END), 0) FROM ledger l
      WHERE l.booking_id = b.id AND l.currency IS DISTINCT FROM b.currency)
    WHERE stray_minor <> 0;
    UPDATE payment_attempts t SET amount_minor = amount_minor * factor FROM factors f WHERE f.currency = t.currency;
    UPDATE payment_refunds t SET amount_minor = amount_minor * factor FROM factors f WHERE f.currency = t.currency;

    UPDATE tasks t SET amount_minor = amount_minor * factor FROM factors f
    WHERE f.currency = t.currency AND source_id IS NULL;
    UPDATE task_history h SET evidence = evidence || jsonb_build_object(
      'from', ((evidence ->> 'from')::bigint * factor)::text, 'to', ((evidence ->> 'to')::bigint * factor)::text)
    FROM tasks t JOIN factors USING (currency) WHERE t.id = h.task_id AND source_id IS NULL AND what = 'amount_changed';

    UPDATE journal j SET data = data || jsonb_build_object('amountMinor', (data ->> 'amountMinor')::bigint * factor)
    FROM factors f
    WHERE data ? 'amountMinor'
      AND f.currency = coalesce(data ->> 'currency', (SELECT currency FROM bookings WHERE id = j.subject_id));

    DROP TABLE factors`);
}
