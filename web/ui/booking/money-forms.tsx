import { NativeSelect, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { postTo } from '../client.ts';
import { serverNow } from '../clock.ts';
import { Form, sends } from '../form.tsx';
import { useFormat } from '../format.ts';
import { toast } from '../toast.ts';
import { ZonedInput } from '../zoned-input.tsx';
import { AmountInput } from './amount-input.tsx';
import { type BookingFormProps, useSendOnce } from './sending.ts';

const DAY_MS = 86_400_000;
export const BY_HAND = ['cash', 'terminal', 'transfer'] as const;

export function PaymentForm({ booking, onDone }: BookingFormProps): ReactNode {
  const { t } = useTranslation('bookings');
  const format = useFormat();
  const { currency, dueMinor } = booking.bill!;
  const [amountMinor, setAmount] = useState(dueMinor || null);
  const [method, setMethod] = useState<(typeof BY_HAND)[number]>('cash');
  const sending = useSendOnce(postTo('/bookings/{id}/payments', { id: booking.id }), {
    onSuccess({ bookingId, booking: { bill } }) {
      if (bill?.owedBackMinor)
        toast(t('pay.owedBack', { amount: format.money(bill.owedBackMinor, currency) }), 'error');
      else toast(t(bookingId === booking.id ? 'pay.done' : 'pay.toNewHold'));
      onDone();
    },
  });
  const left = dueMinor - (amountMinor ?? dueMinor);
  return (
    <Form
      heading={t('pay.open')}
      hint={booking.status === 'expired' || booking.status === 'cancelled' ? t(`pay.${booking.status}`) : undefined}
      action={t('pay.action')}
      {...sends(sending, !!amountMinor && { amountMinor, currency, method })}
      cancel={t('back')}
      onCancel={onDone}
    >
      <AmountInput
        label={t('amount')}
        currency={currency}
        initial={amountMinor}
        onChange={setAmount}
        description={
          left !== 0 && t(left > 0 ? 'pay.part' : 'pay.tooMuch', { amount: format.money(Math.abs(left), currency) })
        }
      />
      <MethodSelect methods={BY_HAND} value={method} onChange={setMethod} />
    </Form>
  );
}

export function MethodSelect<Method extends string>(props: {
  methods: readonly Method[];
  value: Method;
  onChange: (method: Method) => void;
}): ReactNode {
  const { t } = useTranslation('bookings');
  return (
    <NativeSelect
      label={t('method')}
      data={props.methods.map((value) => ({ value, label: t(`methods.${value}`) }))}
      value={props.value}
      onChange={({ currentTarget }) => props.onChange(props.methods[currentTarget.selectedIndex]!)}
    />
  );
}

export function DiscountForm({ booking, onDone }: BookingFormProps): ReactNode {
  const { t } = useTranslation('bookings');
  const format = useFormat();
  const { currency, priceMinor, discountMinor } = booking.bill!;
  const [amountMinor, setAmount] = useState(discountMinor || null);
  const [reason, setReason] = useState('');
  const sending = useSendOnce(postTo('/bookings/{id}/discount', { id: booking.id }), {
    done: t('discount.done'),
    onSuccess: onDone,
  });
  const left = priceMinor - (amountMinor ?? 0);
  return (
    <Form
      heading={t('discount.open')}
      hint={discountMinor > 0 ? t('discount.replaces') : undefined}
      {...sends(sending, amountMinor !== null && left >= 0 && reason.trim() !== '' && { amountMinor, reason })}
      cancel={t('back')}
      onCancel={onDone}
    >
      <AmountInput
        label={t('money.discount')}
        currency={currency}
        initial={amountMinor}
        onChange={setAmount}
        description={left >= 0 && t('discount.newPrice', { amount: format.money(left, currency) })}
        error={left < 0 && t('atMost', { amount: format.money(priceMinor, currency) })}
      />
      <TextInput
        label={t('why')}
        required
        maxLength={500}
        value={reason}
        onChange={({ currentTarget }) => setReason(currentTarget.value)}
      />
    </Form>
  );
}

export function ExtendForm({ booking, onDone }: BookingFormProps): ReactNode {
  const { t } = useTranslation('bookings');
  const [heldUntil, setHeldUntil] = useState<string | null>(() => {
    const aDayMore = Math.max(Date.parse(booking.heldUntil!), serverNow()) + DAY_MS;
    return new Date(Math.min(aDayMore, Date.parse(booking.start))).toISOString();
  });
  const sending = useSendOnce(postTo('/bookings/{id}/extend', { id: booking.id }), {
    done: t('extend.done'),
    onSuccess: onDone,
  });
  const past = heldUntil !== null && Date.parse(heldUntil) <= serverNow();
  return (
    <Form
      heading={t('extend.open')}
      hint={t(booking.status === 'expired' ? 'extend.lapsedHint' : 'extend.hint')}
      action={t('extend.action')}
      {...sends(sending, heldUntil !== null && !past && { heldUntil })}
      cancel={t('back')}
      onCancel={onDone}
    >
      <ZonedInput
        label={t('heldUntil')}
        required
        zone={booking.location.timeZone}
        value={heldUntil}
        onChange={setHeldUntil}
        error={past && t('extend.past')}
      />
    </Form>
  );
}
