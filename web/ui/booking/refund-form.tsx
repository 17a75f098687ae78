import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { postTo } from '../client.ts';
import { Form, sends } from '../form.tsx';
import { useFormat } from '../format.ts';
import { toast } from '../toast.ts';
import { AmountInput } from './amount-input.tsx';
import { BY_HAND, MethodSelect } from './money-forms.tsx';
import { type BookingFormProps, useSendOnce } from './sending.ts';
import type { LedgerLine } from '../shapes.ts';

export function RefundForm({ booking, payment, onDone }: BookingFormProps & { payment: LedgerLine }): ReactNode {
  const { t } = useTranslation('bookings');
  const format = useFormat();
  const { id: paymentId, currency, refundableMinor, online } = payment;
  const owed = currency === booking.bill?.currency ? booking.bill.owedBackMinor : refundableMinor;
  const methods: readonly LedgerLine['method'][] = online ? [payment.method, ...BY_HAND] : BY_HAND;
  const [amountMinor, setAmount] = useState<number | null>(Math.min(owed || Infinity, refundableMinor));
  const [method, setMethod] = useState(methods.includes(payment.method) ? payment.method : 'transfer');
  const sending = useSendOnce(postTo('/bookings/{id}/refunds', { id: booking.id }), {
    onSuccess({ state }) {
      toast(t(`refund.${state}`), state === 'failed' ? 'error' : 'success');
      onDone();
    },
  });
  const tooMuch = (amountMinor ?? 0) > refundableMinor;
  const keepsPlace = booking.status === 'confirmed' && (amountMinor ?? 0) > owed;
  return (
    <Form
      heading={t('refund.title')}
      hint={t(
        payment.test ? 'refund.test' : BY_HAND.some((byHand) => byHand === method) ? 'refund.byHand' : 'refund.online',
      )}
      action={t('refund.action', { amount: format.money(amountMinor ?? 0, currency) })}
      danger
      {...sends(sending, !!amountMinor && !tooMuch && { paymentId, amountMinor, method, refundableMinor })}
      cancel={t('back')}
      onCancel={onDone}
    >
      <AmountInput
        label={t('amount')}
        currency={currency}
        initial={amountMinor}
        onChange={setAmount}
        description={keepsPlace && t('refund.keepsPlace')}
        error={tooMuch && t('atMost', { amount: format.money(refundableMinor, currency) })}
      />
      <MethodSelect methods={methods} value={method} onChange={setMethod} />
    </Form>
  );
}
