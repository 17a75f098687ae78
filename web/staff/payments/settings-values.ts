import type { Wire } from '../../../src/contract/common.ts';
import type { NewPaymentSettings, Provider, Receipts } from '../../../src/contract/payments.ts';
import type { AnswerOf } from '../../ui/routes.ts';

export type Settings = AnswerOf<'get', '/payment-settings'>;

/** The form's fields. `account` has the API's paths, so that its errors land on the right field. */
export interface Values {
  instructions: string;
  provider: Provider | 'none';
  account: { shopId: string; secretKey: string; webhookSecret: string };
  sendsReceipts: boolean;
  vatCode: string;
  taxSystemCode: string;
  paymentMode: Receipts['paymentMode'];
  emailOnly: boolean;
}

export function valuesOf({ instructions, account }: Settings): Values {
  const receipts = account?.receipts;
  return {
    instructions,
    provider: account?.provider ?? 'none',
    account: { shopId: account?.shopId ?? '', secretKey: '', webhookSecret: '' },
    sendsReceipts: account?.provider !== 'yookassa' || Boolean(receipts),
    vatCode: String(receipts?.vatCode ?? ''),
    taxSystemCode: String(receipts?.taxSystemCode ?? ''),
    paymentMode: receipts?.paymentMode ?? 'full_prepayment',
    emailOnly: receipts?.emailOnly ?? true,
  };
}

export function bodyOf(values: Values): Wire<typeof NewPaymentSettings> {
  const { instructions, provider, account, paymentMode, emailOnly } = values;
  const secretKey = account.secretKey || undefined;
  if (provider === 'none') return { instructions, account: null };
  if (provider === 'stripe') {
    return { instructions, account: { provider, secretKey, webhookSecret: account.webhookSecret || undefined } };
  }
  const codes = { vatCode: Number(values.vatCode), taxSystemCode: Number(values.taxSystemCode) || null };
  const receipts = values.sendsReceipts ? { ...codes, paymentMode, emailOnly } : null;
  return { instructions, account: { provider, secretKey, shopId: account.shopId, receipts } };
}
