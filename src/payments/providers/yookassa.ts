import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { Currency, type Money } from '../../contract/common.ts';
import type { Receipts } from '../../contract/payments.ts';
import { callOut } from '../../platform/outgoing.ts';
import { fromDecimal, toDecimal } from '../rules/amounts.ts';
import {
  type Credentials,
  type Gateway,
  isRefusal,
  type Checkout,
  ProviderFailure,
  type ProviderRefund,
  type Reach,
  type RefundOrder,
} from './gateway.ts';

const RETRY_PAUSE_MS = 300;
const MAX_ANSWER_BYTES = 1_000_000;
const MAX_DESCRIPTION = 128;
/** A refund's description is the one field sure to come back, so it carries our id. */
const REFUND_MARK = 'Slotkeeper ';

const Amount = z
  .object({ value: z.string().regex(/^\d+(\.\d+)?$/), currency: Currency })
  .transform(({ value, currency }) => fromDecimal(value, currency));

const Started = z.object({
  id: z.string(),
  confirmation: z.object({ confirmation_url: z.url({ protocol: /^https?$/ }) }),
});

const Payment = z.object({
  id: z.string(),
  status: z.enum(['pending', 'waiting_for_capture', 'succeeded', 'canceled']),
  amount: Amount,
  refunded_amount: Amount.optional(),
  metadata: z.object({ attemptId: z.string().optional() }).optional(),
});

const Refund = z
  .object({
    id: z.string(),
    status: z.enum(['pending', 'succeeded', 'canceled']),
    amount: Amount,
    description: z.string().optional(),
    cancellation_details: z.object({ reason: z.string() }).optional(),
  })
  .transform((refund): ProviderRefund => ({
    reference: refund.id,
    refundId: refund.description?.replace(REFUND_MARK, ''),
    state: ({ pending: 'pending', succeeded: 'done', canceled: 'failed' } as const)[refund.status],
    money: refund.amount,
    failure: refund.cancellation_details?.reason,
  }));

const Fault = z.object({ code: z.string().optional(), parameter: z.string().optional() }).catch({});

export function yooKassa(account: Credentials, reach: Reach): Gateway {
  const call = caller(account, reach);
  return {
    async startPayment(order) {
      const body = {
        amount: amountOf(order.money),
        capture: true,
        confirmation: {
          type: 'redirect',
          return_url: order.returnUrl,
          locale: order.language === 'ru' ? 'ru_RU' : 'en_US',
        },
        description: shortened(order.description),
        metadata: { attemptId: order.id, bookingId: order.bookingId },
        receipt: receiptOf(order, account.receipts),
      };
      const started = await call('/payments', Started, { key: order.id, body });
      return { providerId: started.id, url: started.confirmation.confirmation_url };
    },

    async readPayment(providerId) {
      const { id, status, amount, refunded_amount, metadata } = await call(
        `/payments/${encodeURIComponent(providerId)}`,
        Payment,
      );
      const attemptId = metadata?.attemptId;
      const refunded = Boolean(refunded_amount?.amountMinor);
      if (status === 'succeeded') return { attemptId, state: 'paid', reference: id, money: amount, refunded };
      return { attemptId, state: status === 'canceled' ? 'failed' : 'open' };
    },

    startRefund(order) {
      const body = {
        payment_id: order.reference,
        amount: amountOf(order.money),
        description: REFUND_MARK + order.id,
        // For a whole refund YooKassa makes the receipt from the payment's.
        receipt: order.whole ? undefined : receiptOf(order, account.receipts),
      };
      return call('/refunds', Refund, { key: order.id, body });
    },

    async readRefunds(reference) {
      const query = new URLSearchParams({ payment_id: reference, limit: '100' });
      return (await call(`/refunds?${query.toString()}`, z.object({ items: z.array(Refund) }))).items;
    },

    readShopId: () => Promise.resolve(account.shopId!),

    async tryKey() {
      await call('/payments?limit=1', z.object({ items: z.array(z.unknown()) }));
    },
  };
}

function receiptOf(sale: Checkout | RefundOrder, receipts: Receipts | null): object | undefined {
  const { receiptTo } = sale;
  if (!receipts || !receiptTo) return undefined;
  return {
    customer: receiptTo.includes('@') ? { email: receiptTo } : { phone: receiptTo.replace('+', '') },
    tax_system_code: receipts.taxSystemCode ?? undefined,
    items: [
      {
        description: shortened(sale.description),
        quantity: 1,
        amount: amountOf(sale.money),
        vat_code: receipts.vatCode,
        payment_subject: 'service',
        payment_mode: receipts.paymentMode,
        measure: 'piece',
      },
    ],
  };
}

function amountOf(money: Money): object {
  return { value: toDecimal(money), currency: money.currency };
}

function shortened(description: string): string {
  return description.slice(0, MAX_DESCRIPTION).toWellFormed();
}

type Call = <Answer>(path: string, answer: z.ZodType<Answer>, post?: { key: string; body: object }) => Promise<Answer>;

/** Asks once more with the same key when the outcome is unknown. Later tries are the background job's. */
function caller({ shopId, secretKey }: Credentials, { url, timeoutMs }: Reach): Call {
  const once: Call = async (path, answer, post) => {
    const result = await callOut(url + path, {
      method: post ? 'POST' : 'GET',
      headers: {
        authorization: `Basic ${Buffer.from(`${shopId}:${secretKey}`).toString('base64')}`,
        ...(post && { 'content-type': 'application/json', 'idempotence-key': post.key }),
      },
      body: post && JSON.stringify(post.body),
      timeoutMs,
      maxBytes: MAX_ANSWER_BYTES,
    });
    if (!result.answered) throw new ProviderFailure('unknown', result.failure);
    const json = jsonOf(result.body);
    if (result.status !== 200) {
      const { code = `http_${result.status}`, parameter } = Fault.parse(json);
      throw new ProviderFailure(isRefusal(result.status) ? 'refused' : 'unknown', code, parameter);
    }
    const read = answer.safeParse(json);
    if (!read.success) throw new ProviderFailure('unknown', 'unreadable');
    return read.data;
  };
  return (...request) =>
    once(...request).catch(async (first: ProviderFailure) => {
      if (first.outcome !== 'unknown') throw first;
      await sleep(RETRY_PAUSE_MS);
      // A refusal now would not tell what became of the first request.
      return once(...request).catch(() => Promise.reject(first));
    });
}

export function jsonOf(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
}
