import type { NewAccount, NewPaymentSettings, PaymentSettings } from '../contract/payments.ts';
import type { Db } from '../platform/database/database.ts';
import { API_PREFIX } from '../platform/http/api.ts';
import { newId } from '../platform/ids.ts';
import { type Act, record } from '../platform/journal.ts';
import type { InstallationKey } from '../platform/key/installation-key.ts';
import { invalid, Refusal } from '../platform/refusal.ts';
import { ProviderFailure } from './providers/gateway.ts';
import type { AccountRow } from './schema.ts';
import type { PaymentDeps } from './deps.ts';

/** How a team takes money. A null team is the installation; a team never falls back on the installation's account. */
export async function waysToPay(
  db: Db,
  teamId: string | null,
): Promise<{ account?: AccountRow; instructions: string }> {
  const settings = await db
    .selectFrom('paymentSettings')
    .selectAll()
    .where('teamId', 'is not distinct from', teamId)
    .executeTakeFirst();
  const account = settings?.accountId ? await accountById(db, settings.accountId) : undefined;
  return { account, instructions: settings?.instructions ?? '' };
}

export function accountById(db: Db, id: string): Promise<AccountRow> {
  return db.selectFrom('paymentAccounts').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
}

export async function showSettings(
  { db, settings, key }: PaymentDeps,
  teamId: string | null,
): Promise<PaymentSettings> {
  const { account, instructions } = await waysToPay(db, teamId);
  const notices = `${settings.BASE_URL}${API_PREFIX}/payment-notices`;
  const noticeUrls = { yookassa: `${notices}/yookassa`, stripe: `${notices}/stripe` };
  if (!account) return { instructions, account: null, noticeUrls };
  const { provider, test, receipts, webhookSecret, failure: code, failedAt: at } = account;
  const shopId = provider === 'yookassa' ? account.shopId : null;
  const failure = code && at ? { code, at } : null;
  const hasWebhookSecret = Boolean(webhookSecret && key.open(webhookSecret));
  const shown = { provider, shopId, test, receipts, hasWebhookSecret, failure };
  return { instructions, account: shown, noticeUrls };
}

export async function saveSettings(
  deps: PaymentDeps,
  act: Act,
  teamId: string | null,
  { account, instructions }: NewPaymentSettings,
): Promise<PaymentSettings> {
  const shopId = account && (await shopOf(deps, teamId, account));
  await deps.database.transaction(async (tx) => {
    const accountId = account && (await saveAccount(tx, deps.key, teamId, account, shopId));
    await tx
      .insertInto('paymentSettings')
      .values({ teamId, accountId, instructions })
      .onConflict((conflict) => conflict.column('teamId').doUpdateSet({ accountId, instructions }))
      .execute();
    await record(tx, act, { kind: 'payment_settings.updated', teamId, data: { provider: account?.provider ?? null } });
  });
  return showSettings(deps, teamId);
}

/**
 * A Stripe key comes with no shop id, so Stripe is asked. If it does not say, nothing is saved: trying again is
 * cheaper than a wrong guess, which cuts earlier payments off from the only key that can reach them.
 */
async function shopOf(deps: PaymentDeps, teamId: string | null, given: NewAccount): Promise<string | null> {
  const { provider, secretKey } = given;
  const shopId = provider === 'yookassa' ? given.shopId : null;
  if (!secretKey) return shopId ?? (await waysToPay(deps.db, teamId)).account?.shopId ?? null;
  try {
    return await deps.connect({ provider, shopId, secretKey: deps.key.seal(secretKey), receipts: null }).readShopId();
  } catch (error) {
    if (!(error instanceof ProviderFailure)) throw error;
    deps.log.warn({ provider, teamId, failure: error.code }, 'a payment provider failed');
    if (error.outcome === 'unknown')
      throw new Refusal('upstream_failed', { detail: 'The key could not be checked with the provider.' });
    throw error.code === 'invalid_credentials'
      ? invalid('account.secretKey', 'Is not accepted by the provider', 'key_refused')
      : invalid('account.secretKey', 'Must be allowed to read its own account', 'key_account_unknown');
  }
}

/** A new key for the same shop replaces the old one, so that payments under way are followed up with it. */
async function saveAccount(
  tx: Db,
  key: InstallationKey,
  teamId: string | null,
  given: NewAccount,
  shopId: string | null,
): Promise<string> {
  const { provider } = given;
  const { account: current } = await waysToPay(tx, teamId);
  const sameShop = current?.provider === provider && current.shopId === shopId;
  const secretKey = given.secretKey ?? (sameShop ? key.open(current.secretKey) : undefined);
  if (!secretKey) throw invalid('account.secretKey', 'Must be given for a new account', 'required');

  const webhookSecret = provider === 'stripe' ? given.webhookSecret : undefined;
  const fields = {
    secretKey: key.seal(secretKey),
    webhookSecret: typeof webhookSecret === 'string' ? key.seal(webhookSecret) : webhookSecret,
    receipts: provider === 'yookassa' && given.receipts ? JSON.stringify(given.receipts) : null,
    failure: null,
    failedAt: null,
  };
  const { id } = await tx
    .insertInto('paymentAccounts')
    .values({ id: newId(), teamId, provider, shopId, test: /^([sr]k_)?test_/.test(secretKey), ...fields })
    .onConflict((conflict) => conflict.columns(['teamId', 'provider', 'shopId', 'test']).doUpdateSet(fields))
    .returning('id')
    .executeTakeFirstOrThrow();
  return id;
}

export async function checkKey(deps: PaymentDeps, teamId: string | null): Promise<PaymentSettings> {
  const { account } = await waysToPay(deps.db, teamId);
  if (!account) throw new Refusal('wrong_state', { reason: 'no_provider' });
  await noteHealth(deps, account, deps.connect(account).tryKey());
  return showSettings(deps, teamId);
}

/** Keeps how a call to the provider went, for the settings page: payers who are turned away seldom report it. */
export async function noteHealth<T>(
  deps: PaymentDeps,
  account: AccountRow,
  call: Promise<T>,
): Promise<T | ProviderFailure> {
  const result = await call.catch((error: unknown) => {
    if (error instanceof ProviderFailure) return error;
    throw error;
  });
  const failure = result instanceof ProviderFailure ? result.code : null;
  if (failure)
    deps.log.warn({ provider: account.provider, teamId: account.teamId, failure }, 'a payment provider failed');
  if (failure || account.failure) {
    const failedAt = failure ? deps.clock.now() : null;
    await deps.db.updateTable('paymentAccounts').set({ failure, failedAt }).where('id', '=', account.id).execute();
  }
  return result;
}
