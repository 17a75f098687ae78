import type { Language, Money } from '../../contract/common.ts';
import type { AccountRow } from '../schema.ts';

/** As much of an account as calls are made with. */
export type Credentials = Pick<AccountRow, 'provider' | 'shopId' | 'receipts'> & { secretKey: string };

/** What we need of a payment provider, for one account. Every call fails only with a `ProviderFailure`. */
export interface Gateway {
  startPayment(order: Checkout): Promise<{ providerId: string; url: string }>;
  readPayment(providerId: string): Promise<ProviderPayment>;
  startRefund(order: RefundOrder): Promise<ProviderRefund>;
  /** Every refund of a payment, those made in the provider's own dashboard too. */
  readRefunds(reference: string): Promise<ProviderRefund[]>;
  /** The cheapest call that needs the key. */
  tryKey(): Promise<void>;
  /** The provider's id for whoever gets the money. It stays the same when the key is replaced. */
  readShopId(): Promise<string>;
}

interface Sale {
  /** Ours. It is the idempotency key, and comes back with the provider's object. */
  id: string;
  money: Money;
  description: string;
  /** An e-mail address or an E.164 phone number. */
  receiptTo: string | null;
}

export interface Checkout extends Sale {
  bookingId: string;
  returnUrl: string;
  language: Language;
  expiresAt: Date;
}

export interface RefundOrder extends Sale {
  reference: string;
  whole: boolean;
}

export type ProviderPayment = { attemptId: string | undefined } & (
  { state: 'open' | 'failed' } | { state: 'paid'; reference: string; money: Money; refunded: boolean }
);

export interface ProviderRefund {
  reference: string;
  /** Our id, unless it was made elsewhere. */
  refundId: string | undefined;
  state: 'pending' | 'done' | 'failed';
  money: Money;
  failure: string | undefined;
}

/** A provider's own messages may quote a key or a payer's address, so only its code for the cause is kept. */
export class ProviderFailure extends Error {
  readonly code: string;

  /** Unless `refused`, the provider may have done what it was asked. */
  constructor(
    readonly outcome: 'refused' | 'unknown',
    ...words: unknown[]
  ) {
    const code = words.filter((word) => typeof word === 'string' && /^[\w.[\]-]{1,80}$/.test(word)).join(' ');
    super(`The payment provider failed: ${code}`);
    this.code = code || outcome;
  }
}

/** Statuses that say nothing was done and asking again will not help. 409 is the same request still under way. */
export function isRefusal(status: number): boolean {
  return status >= 400 && status < 500 && ![408, 409, 429].includes(status);
}

export interface Reach {
  url: string;
  timeoutMs: number;
}
