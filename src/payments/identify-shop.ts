import type { NewAccount } from '../contract/payments.ts';
import { newId } from '../platform/ids.ts';
import { invalid, Refusal } from '../platform/refusal.ts';
import type { PaymentDeps } from './deps.ts';
import { type Gateway, ProviderFailure } from './providers/gateway.ts';

/** Stands for a Stripe account whose key may not read its own id. */
const UNNAMED = 'unnamed_';

/**
 * Whose key this is. If the provider does not answer, nothing is saved: trying again is cheaper than a wrong guess,
 * which cuts earlier payments off from the only key that can reach them.
 */
export async function identifyShop(
  deps: PaymentDeps,
  teamId: string | null,
  given: NewAccount,
  secretKey: string,
): Promise<string> {
  const { provider } = given;
  if (provider === 'yookassa') return given.shopId;
  const gateway = deps.connect({ provider, shopId: null, secretKey: deps.key.seal(secretKey) });
  try {
    const named = await gateway.readShopId();
    return (await recognise(deps, teamId, gateway, named)) ?? named ?? UNNAMED + newId();
  } catch (error) {
    if (!(error instanceof ProviderFailure)) throw error;
    deps.log.warn({ provider, teamId, failure: error.code }, 'a payment provider failed');
    if (error.outcome === 'unknown')
      throw new Refusal('upstream_failed', { detail: 'The key could not be checked with the provider.' });
    throw error.code === 'invalid_credentials'
      ? invalid('account.secretKey', 'Is not accepted by the provider', 'key_refused')
      : invalid('account.secretKey', 'Must be allowed to read Checkout Sessions', 'key_account_unknown');
  }
}

/** A key sees only its own account's payments, so one that finds an earlier payment belongs to that account. */
async function recognise(
  { db }: PaymentDeps,
  teamId: string | null,
  gateway: Gateway,
  named: string | null,
): Promise<string | null | undefined> {
  const latest = await db
    .selectFrom('paymentAttempts as a')
    .innerJoin('paymentAccounts as c', 'c.id', 'a.accountId')
    .distinctOn('c.id')
    .select(['c.shopId', 'a.providerId'])
    .where('c.teamId', 'is not distinct from', teamId)
    .where('c.provider', '=', 'stripe')
    .where('a.providerId', 'is not', null)
    .$if(named !== null, (query) => query.where('c.shopId', 'like', `${UNNAMED}%`))
    .orderBy('c.id')
    .orderBy('a.createdAt', 'desc')
    .execute();
  for (const { shopId, providerId } of latest) {
    try {
      await gateway.readPayment(providerId!);
      return shopId;
    } catch (error) {
      if (!(error instanceof ProviderFailure && error.code === 'not_found')) throw error;
    }
  }
  return undefined;
}
