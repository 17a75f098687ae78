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
import type { Till } from './till.ts';

const ProviderId = z
  .string()
  .regex(/^[\w-]{1,255}$/)
  .optional()
  .catch(undefined);

/** A payment carries our attempt's id; a refund or a charge names its payment. Nothing else in a notice is believed. */
const Subject = z.object({
  id: ProviderId,
  metadata: z.object({ attemptId: Id }).optional().catch(undefined),
  payment_id: ProviderId,
  payment_intent: ProviderId,
});

const NOTICES = {
  yookassa: z.object({ object: Subject }).transform((notice) => notice.object),
  stripe: z.object({ data: z.object({ object: Subject }) }).transform((event) => event.data.object),
};

/** A notice only says where to look. One about somebody else's sale in the same shop is acknowledged and dropped. */
export async function takeNotice(till: Till, provider: Provider, body: Buffer, signature = ''): Promise<void> {
  const subject = NOTICES[provider].safeParse(jsonOf(body)).data;
  if (!subject) throw invalid('body', 'Must be a notice from the payment provider');
  const attemptId = subject.metadata?.attemptId;
  const attempt = await till.db
    .selectFrom('paymentAttempts')
    .selectAll()
    .where(attemptId ? 'id' : 'reference', '=', attemptId ?? subject.payment_id ?? subject.payment_intent ?? null)
    .executeTakeFirst();
  if (!attempt) return;
  const account = await accountById(till.db, attempt.accountId);
  if (account.provider !== provider) return;
  if (account.webhookSecret && !(await isSignedByStripe(body, signature, account.webhookSecret, till.clock.now()))) {
    throw invalid('Stripe-Signature', 'Does not match the signing secret, or is too old');
  }

  try {
    await (attemptId ? settleAttempt(till, attempt, subject.id) : readRefundsOf(till, attempt));
  } catch (error) {
    if (!(error instanceof ProviderFailure)) throw error;
    // Any answer but 200 makes the provider send the notice again.
    throw new Refusal('upstream_failed', { detail: 'The notice could not be checked with the provider.' });
  }
}
