import { z } from 'zod';
import { Id } from '../contract/common.ts';
import type { Provider } from '../contract/payments.ts';
import { invalid, Refusal } from '../platform/refusal.ts';
import { accountById } from './accounts.ts';
import { ProviderFailure } from './providers/gateway.ts';
import { isSignedByStripe } from './providers/stripe.ts';
import { jsonOf } from './providers/yookassa.ts';
import { settleAttempt } from './settle-attempt.ts';
import { readRefundsOf } from './settle-refund.ts';
import type { PaymentDeps } from './deps.ts';

const ProviderId = z
  .string()
  .regex(/^[\w-]{1,255}$/)
  .optional()
  .catch(undefined);

/** A payment carries our attempt's id; a refund or a charge names its payment. Nothing else in a callback is believed. */
const Subject = z.object({
  id: ProviderId,
  metadata: z.object({ attemptId: Id }).optional().catch(undefined),
  payment_id: ProviderId,
  payment_intent: ProviderId,
});

const CALLBACKS = {
  yookassa: z.object({ object: Subject }).transform((callback) => callback.object),
  stripe: z.object({ data: z.object({ object: Subject }) }).transform((event) => event.data.object),
};

/** A callback only says where to look. One about somebody else's sale in the same shop is acknowledged and dropped. */
export async function takeCallback(deps: PaymentDeps, provider: Provider, body: Buffer, signature = ''): Promise<void> {
  const subject = CALLBACKS[provider].safeParse(jsonOf(body)).data;
  if (!subject) throw invalid('body', 'Must be a callback from the payment provider');
  const attemptId = subject.metadata?.attemptId;
  const attempt = await deps.db
    .selectFrom('paymentAttempts')
    .selectAll()
    .where(attemptId ? 'id' : 'reference', '=', attemptId ?? subject.payment_id ?? subject.payment_intent ?? null)
    .executeTakeFirst();
  if (!attempt) return;
  const account = await accountById(deps.db, attempt.accountId);
  if (account.provider !== provider) return;
  const webhookSecret = account.webhookSecret && deps.key.open(account.webhookSecret);
  if (webhookSecret && !(await isSignedByStripe(body, signature, webhookSecret, deps.clock.now()))) {
    throw invalid('Stripe-Signature', 'Does not match the signing secret, or is too old');
  }

  try {
    await (attemptId ? settleAttempt(deps, attempt, subject.id) : readRefundsOf(deps, attempt));
  } catch (error) {
    if (!(error instanceof ProviderFailure)) throw error;
    // Any answer but 200 makes the provider send the callback again.
    throw new Refusal('upstream_failed', { detail: 'The callback could not be checked with the provider.' });
  }
}
