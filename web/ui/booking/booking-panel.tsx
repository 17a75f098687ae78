import { Button, Drawer, Group, Stack, Title } from '@mantine/core';
import { IconPrinter } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { may } from '../../../src/contract/access.ts';
import { useGet } from '../reads.ts';
import { useMe } from '../session.ts';
import { Empty, Loaded } from '../states.tsx';
import { isStaffEvent, type StaffEvent } from '../staff-event.ts';
import { BookingFacts } from './booking-facts.tsx';
import { DiscountForm, ExtendForm, PaymentForm } from './money-forms.tsx';
import { MoneySection, type MoneyAction } from './money-section.tsx';
import { AcceptForm, CancelForm, MoveForm } from './place-forms.tsx';
import { Printout } from '../printout.tsx';
import { RefundForm } from './refund-form.tsx';
import { Slip } from './slip.tsx';
import { StatusBadges } from './status-badge.tsx';
import type { Booking } from '../shapes.ts';

/** One booking, with whatever the signed-in person's roles let them do to it. It can be opened from any screen. */
export function BookingPanel({ bookingId, onClose }: { bookingId: string | null; onClose: () => void }): ReactNode {
  const { t } = useTranslation('bookings');
  const booking = useGet('/bookings/{id}', bookingId ? { id: bookingId } : null, { staleTime: 0 });
  const event = useGet('/events/{id}', booking.data ? { id: booking.data.eventId } : null);
  return (
    <Drawer
      opened={bookingId !== null}
      onClose={onClose}
      size={520}
      title={t('panel', { code: booking.data?.code ?? '' })}
    >
      {bookingId && (
        <Loaded query={booking}>
          {(shown) => (
            <Loaded query={event}>
              {(its) =>
                isStaffEvent(its) ? (
                  <Content key={shown.id} booking={shown} event={its} />
                ) : (
                  <Empty title={t('noAccess')} />
                )
              }
            </Loaded>
          )}
        </Loaded>
      )}
    </Drawer>
  );
}

type BookingAction = MoneyAction | { name: 'move' | 'cancel' | 'accept' };

function Content({ booking, event }: { booking: Booking; event: StaffEvent }): ReactNode {
  const { t } = useTranslation('bookings');
  const me = useMe()!;
  const [action, setAction] = useState<BookingAction | null>(null);
  const [printing, setPrinting] = useState(false);
  const scope = { teamId: event.teamId, eventId: event.id, locationId: booking.location.id };
  const mayBook = may(me, 'bookings', scope);
  const mayTakeMoney = may(me, 'money', scope);
  const { status, bill } = booking;
  const hasPlace = status === 'confirmed' || status === 'held';
  const unpaid = status === 'held' || status === 'offered';

  return (
    <Stack>
      <div>
        <Title order={2}>{booking.person?.name ?? t('erased')}</Title>
        <Group gap={6} mt={6}>
          <StatusBadges {...booking} />
        </Group>
      </div>
      {action ? (
        <ActionForm action={action} booking={booking} event={event} onDone={() => setAction(null)} />
      ) : (
        <>
          <BookingFacts booking={booking} event={event} />
          <Group gap="xs">
            {mayBook && status === 'offered' && (
              <Button onClick={() => setAction({ name: 'accept' })}>{t('accept.open')}</Button>
            )}
            {mayBook && hasPlace && (
              <Button variant="default" onClick={() => setAction({ name: 'move' })}>
                {t('move.open')}
              </Button>
            )}
            {hasPlace && (
              <Button
                variant="default"
                leftSection={<IconPrinter size={18} aria-hidden />}
                onClick={() => setPrinting(true)}
              >
                {t('slip.open')}
              </Button>
            )}
            {(unpaid ? mayBook || mayTakeMoney : hasPlace && mayBook) && (
              <Button variant="light" color="red" onClick={() => setAction({ name: 'cancel' })}>
                {t(`ending.${status}.action`)}
              </Button>
            )}
          </Group>
          {bill && <MoneySection booking={booking} bill={bill} onAction={mayTakeMoney ? setAction : undefined} />}
        </>
      )}
      {printing && (
        <Printout onDone={() => setPrinting(false)}>
          <Slip booking={booking} />
        </Printout>
      )}
    </Stack>
  );
}

function ActionForm({
  action,
  ...props
}: {
  action: BookingAction;
  booking: Booking;
  event: StaffEvent;
  onDone: () => void;
}): ReactNode {
  if (action.name === 'refund') return <RefundForm {...props} payment={action.payment} />;
  const forms = {
    move: MoveForm,
    cancel: CancelForm,
    accept: AcceptForm,
    pay: PaymentForm,
    discount: DiscountForm,
    extend: ExtendForm,
  };
  const Chosen = forms[action.name];
  return <Chosen {...props} />;
}
