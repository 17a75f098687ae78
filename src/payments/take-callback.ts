import { z } from 'zod';
import { Id } from '../contract/common.ts';
import type { Provider } from '../contract/payments.ts';
import type { Clock } from '../platform/clock.ts';
import { invalid, Refusal } from '../platform/refusal.ts';
import { accountById } from './accounts.ts';
import { unlessRefused } from './health.ts';
import { ProviderFailure } from './providers/gateway.ts';
import { isSignedByStripe } from './providers/stripe.ts';
import { jsonOf } from './providers/yookassa.ts';
import type { AccountRow } from './schema.ts';
import { settleAttempt } from './settle-attempt.ts';
import { readRefundsOf } from './settle-refund.ts';
import { takePayment } from './unknown-payment.ts';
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

type Subject = z.output<typeof Subject>;

/** A callback only says where to look. One about somebody else's sale in the same shop is acknowledged and dropped. */
export async function takeCallback(deps: PaymentDeps, provider: Provider, body: Buffer, signature = ''): Promise<void> {
  const subject = CALLBACKS[provider].safeParse(jsonOf(body)).data;
  if (!subject) throw invalid('body', 'Must be a callback from the payment provider');
  const attemptId = subject.metadata?.attemptId;
  const attempt = await deps.db
    .selectFrom('paymentAttempts')
    .selectAll()
    .where(attemptId ? 'id' : 'reference', '=', attemptId ?? referenceIn(subject) ?? null)
    .executeTakeFirst();
  const isFor = async (account: AccountRow): Promise<boolean> => {
    const secret = account.webhookSecret && deps.key.open(account.webhookSecret);
    return !secret || isSignedByStripe(body, signature, secret, deps.clock.now());
  };

  try {
    if (!attempt) return await lookUp(deps, provider, subject, isFor);
    const account = await accountById(deps.db, attempt.accountId);
    if (account.provider !== provider) return;
    if (!(await isFor(account))) throw invalid('Stripe-Signature', 'Does not match the signing secret, or is too old');
    await (attemptId ? settleAttempt(deps, attempt, subject.id) : readRefundsOf(deps, attempt));
  } catch (error) {
    if (!(error instanceof ProviderFailure)) throw error;
    // Any answer but 200 makes the provider send the callback again.
    throw new Refusal('upstream_failed', { detail: 'The callback could not be checked with the provider.' });
  }
}

function referenceIn(subject: Subject): string | undefined {
  return subject.payment_id ?? subject.payment_intent;
}

/** Asks each account about a payment that we do not know. Only the payment itself can say whether it is ours. */
async function lookUp(
  deps: PaymentDeps,
  provider: Provider,
  subject: Subject,
  isFor: (account: AccountRow) => Promise<boolean>,
): Promise<void> {
  const { id, metadata } = subject;
  const reference = referenceIn(subject);
  if (!(metadata ? id : reference)) return;
  const accounts = await deps.db.selectFrom('paymentAccounts').selectAll().where('provider', '=', provider).execute();
  let failure: ProviderFailure | undefined;
  for (const account of accounts) {
    if (!(await isFor(account))) continue;
    if (!deps.mayLookUp()) throw new Refusal('busy', { detail: 'Too many unknown payments at once.', retryAfter: 60 });
    try {
      const gateway = deps.connect(account);
      const payment = await (metadata ? gateway.readPayment(id!) : gateway.findPayment(reference!)).catch(
        unlessRefused,
      );
      if (payment) await takePayment(deps, account, payment);
    } catch (error) {
      if (!(error instanceof ProviderFailure)) throw error;
      failure = error;
    }
  }
  if (failure) throw failure;
}

const LOOK_UPS_PER_MINUTE = 120;

/** Anyone can post a callback, and each look-up is a call to a provider in an organiser's name. */
export function lookUpBudget(clock: Clock): () => boolean {
  let spent = { minute: 0, count: 0 };
  return () => {
    const minute = Math.floor(clock.now().getTime() / 60_000);
    spent = { minute, count: minute === spent.minute ? spent.count + 1 : 1 };
    return spent.count <= LOOK_UPS_PER_MINUTE;
  };
}
