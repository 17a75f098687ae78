import { Alert } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { postTo } from '../client.ts';
import { Form, sends } from '../form.tsx';
import { useFormat } from '../format.ts';
import { useGet } from '../reads.ts';
import { PaperConsent } from './paper-consent.tsx';
import { SlotPicker } from './slot-picker.tsx';
import { type BookingFormProps, useSendOnce } from './sending.ts';
import type { Slot } from '../shapes.ts';

export function MoveForm({ booking, event, onDone }: BookingFormProps): ReactNode {
  const { t } = useTranslation('bookings');
  const format = useFormat();
  const [slot, setSlot] = useState<Slot | null>(null);
  const sending = useSendOnce(postTo('/bookings/{id}/move', { id: booking.id }), {
    done: t('move.done'),
    onSuccess: onDone,
  });
  const services = useGet('/events/{id}/page', { id: event.id }).data?.services;
  const { bill, service, location, start } = booking;
  // Within one service the price stays as it was when the place was taken.
  const other = slot && slot.serviceId !== service.id && services?.find(({ id }) => id === slot.serviceId);
  const difference = other ? (other.price?.amountMinor ?? 0) - (bill?.priceMinor ?? 0) : 0;
  const currency = (other ? other.price?.currency : undefined) ?? bill?.currency;
  return (
    <Form
      heading={t('move.title')}
      hint={t('move.now', { what: `${service.name}, ${format.dateTime(start, location.timeZone)}` })}
      action={t('move.open')}
      {...sends(sending, slot && { slotId: slot.id })}
      cancel={t('back')}
      onCancel={onDone}
    >
      <SlotPicker
        event={event}
        permission="bookings"
        start={{ locationId: location.id, serviceId: service.id, at: start }}
        without={booking.slotId}
        value={slot}
        onChange={setSlot}
      />
      {difference !== 0 && currency && (
        <Alert color="orange">
          {t(difference > 0 ? 'move.dearer' : 'move.cheaper', { amount: format.money(Math.abs(difference), currency) })}
        </Alert>
      )}
    </Form>
  );
}

export function CancelForm({ booking, onDone }: BookingFormProps): ReactNode {
  const { t } = useTranslation('bookings');
  const format = useFormat();
  const { id, status, bill } = booking;
  const sending = useSendOnce(postTo('/bookings/{id}/cancel', { id }), { done: t('ending.done'), onSuccess: onDone });
  // The booking is read live, so this follows a payment that comes while the question is on screen.
  const words = status === 'held' || status === 'offered' ? status : 'confirmed';
  return (
    <Form
      heading={t(`ending.${words}.title`)}
      hint={t('ending.hint')}
      action={t(`ending.${words}.action`)}
      danger
      {...sends(sending, {})}
      cancel={t('back')}
      onCancel={onDone}
    >
      {!!bill?.paidMinor && (
        <Alert color="orange">{t('ending.paid', { amount: format.money(bill.paidMinor, bill.currency) })}</Alert>
      )}
    </Form>
  );
}

export function AcceptForm({ booking, event, onDone }: BookingFormProps): ReactNode {
  const { t } = useTranslation('bookings');
  const [agreedTo, setAgreedTo] = useState(booking.consentVersionId);
  const sending = useSendOnce(postTo('/bookings/{id}/accept', { id: booking.id }), {
    done: t('accept.done'),
    onSuccess: onDone,
  });
  const { consentVersionId } = event;
  return (
    <Form
      heading={t('accept.open')}
      hint={t('accept.hint')}
      action={t('accept.action')}
      {...sends(sending, (!consentVersionId || agreedTo === consentVersionId) && { consentVersionId })}
      cancel={t('back')}
      onCancel={onDone}
    >
      {booking.consentVersionId !== consentVersionId && (
        <PaperConsent event={event} agreedTo={agreedTo} onChange={setAgreedTo} />
      )}
    </Form>
  );
}
