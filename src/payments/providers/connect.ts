import { z } from 'zod';
import type { Sealed } from '../../platform/key/sealing.ts';
import type { Foundation } from '../../platform/platform.ts';
import { parseSettings } from '../../platform/settings.ts';
import { type Credentials, type Gateway, ProviderFailure } from './gateway.ts';
import { stripe } from './stripe.ts';
import { yooKassa } from './yookassa.ts';

const Address = z.url({ protocol: /^https?$/ });

// Keys are sent to these addresses, so only the operator sets them, never a team.
const PROVIDER_SETTINGS = {
  YOOKASSA_API_URL: Address.default('https://api.yookassa.ru/v3').describe(
    'give an address such as https://api.yookassa.ru/v3.',
  ),
  STRIPE_API_URL: Address.regex(/^https?:\/\/[^/]+\/?$/)
    .default('https://api.stripe.com')
    .describe('give an address with no path, such as https://api.stripe.com.'),
  PAYMENT_TIMEOUT_MS: z.coerce
    .number()
    .int()
    .min(100)
    .max(60_000)
    .default(15_000)
    .describe('give a number from 100 to 60000.'),
};

export type Connect = (account: Credentials & { secretKey: Sealed }) => Gateway;

/** For an account restored without the installation's key. Its payments and refunds wait, as through an outage. */
const KEYLESS = new Proxy({} as Gateway, {
  get: () => () => {
    throw new ProviderFailure('unknown', 'key_missing');
  },
});

export function providerConnector({ settings, key }: Foundation): Connect {
  const given = parseSettings(PROVIDER_SETTINGS, settings.environment);
  const timeoutMs = given.PAYMENT_TIMEOUT_MS;
  return (stored) => {
    const secretKey = key.open(stored.secretKey);
    if (secretKey === null) return KEYLESS;
    const account = { ...stored, secretKey };
    return account.provider === 'stripe'
      ? stripe(account, { url: given.STRIPE_API_URL, timeoutMs })
      : yooKassa(account, { url: given.YOOKASSA_API_URL.replace(/\/$/, ''), timeoutMs });
  };
}
