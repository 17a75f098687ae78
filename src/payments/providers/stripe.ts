import type Stripe from 'stripe';
import { fromStripeUnits, toStripeUnits } from '../rules/amounts.ts';
import {
  type Credentials,
  type Gateway,
  isRefusal,
  ProviderFailure,
  type ProviderRefund,
  type Reach,
} from './gateway.ts';

export function stripe(account: Credentials, reach: Reach): Gateway {
  const call = caller(account, reach);
  return {
    startPayment: (order) =>
      call(async (client) => {
        const price = {
          currency: order.money.currency.toLowerCase(),
          unit_amount: toStripeUnits(order.money),
          product_data: { name: order.description },
        };
        const session = await client.checkout.sessions.create(
          {
            mode: 'payment',
            line_items: [{ quantity: 1, price_data: price }],
            success_url: order.returnUrl,
            cancel_url: order.returnUrl.replace(/\?.*/, ''),
            client_reference_id: order.bookingId,
            metadata: { attemptId: order.id },
            locale: order.language,
            expires_at: Math.floor(order.expiresAt.getTime() / 1000),
          },
          { idempotencyKey: order.id },
        );
        if (!session.url) throw new ProviderFailure('unknown', 'unreadable');
        return { providerId: session.id, url: session.url };
      }),

    readPayment: (providerId) =>
      call(async (client) => {
        const session = await client.checkout.sessions.retrieve(providerId, {
          expand: ['payment_intent.latest_charge'],
        });
        const intent = session.payment_intent as Stripe.PaymentIntent | null;
        const attemptId = session.metadata?.attemptId;
        if (session.payment_status === 'paid') {
          const money = fromStripeUnits(session.amount_total!, session.currency!);
          const refunded = Boolean((intent!.latest_charge as Stripe.Charge | null)?.amount_refunded);
          return { attemptId, state: 'paid', reference: intent!.id, money, refunded };
        }
        // A session is complete as soon as a bank debit is ordered; whether it bounced shows only in its intent.
        const bounced =
          session.status === 'complete' && ['requires_payment_method', 'canceled'].includes(intent?.status ?? '');
        return { attemptId, state: bounced || session.status === 'expired' ? 'failed' : 'open' };
      }),

    startRefund: ({ id, reference, money }) =>
      call(async (client) => {
        const order = { payment_intent: reference, amount: toStripeUnits(money), metadata: { refundId: id } };
        return refundOf(await client.refunds.create(order, { idempotencyKey: id }));
      }),

    readRefunds: (reference) =>
      call(async (client) => (await client.refunds.list({ payment_intent: reference, limit: 100 })).data.map(refundOf)),

    tryKey: () => call(async (client) => void (await client.checkout.sessions.list({ limit: 1 }))),

    readShopId: () =>
      call(async (client) => {
        try {
          return (await client.accounts.retrieveCurrent()).id;
        } catch (error) {
          // A restricted key may not read its own account, but the refusal names it.
          const forbidden = error instanceof client.errors.StripePermissionError;
          const named = forbidden && /\bacct_[A-Za-z\d]+(?![\w*])/.exec(error.message);
          if (!named) throw error;
          return named[0];
        }
      }),
  };
}

export async function isSignedByStripe(body: Buffer, signature: string, secret: string, now: Date): Promise<boolean> {
  const { webhooks } = await loadStripe();
  try {
    webhooks.constructEvent(body, signature, secret, undefined, undefined, now.getTime());
    return true;
  } catch {
    return false;
  }
}

function refundOf(refund: Stripe.Refund): ProviderRefund {
  const failed = refund.status === 'failed' || refund.status === 'canceled';
  return {
    reference: refund.id,
    refundId: refund.metadata?.refundId,
    state: refund.status === 'succeeded' ? 'done' : failed ? 'failed' : 'pending',
    money: fromStripeUnits(refund.amount, refund.currency),
    failure: refund.failure_reason,
  };
}

function caller({ secretKey }: Credentials, reach: Reach): <T>(work: (client: Stripe) => Promise<T>) => Promise<T> {
  return async (work) => {
    const Client = await loadStripe();
    const { hostname, port, protocol } = new URL(reach.url);
    const secure = protocol === 'https:';
    const client = new Client(secretKey, {
      host: hostname,
      port: port || (secure ? 443 : 80),
      protocol: secure ? 'https' : 'http',
      timeout: reach.timeoutMs,
      maxNetworkRetries: 1,
      telemetry: false,
    });
    try {
      return await work(client);
    } catch (error) {
      if (!(error instanceof Client.errors.StripeError)) throw new ProviderFailure('unknown', 'unreadable');
      const { statusCode, code, param } = error;
      if (!statusCode) throw new ProviderFailure('unknown', 'unreachable');
      const cause = statusCode === 401 ? 'invalid_credentials' : (code ?? `http_${statusCode}`);
      throw new ProviderFailure(isRefusal(statusCode) ? 'refused' : 'unknown', cause, param);
    }
  };
}

/** Loaded on first use: most installations never need its memory. */
async function loadStripe(): Promise<typeof Stripe> {
  return (await import('stripe')).default;
}
