import { Button, SimpleGrid, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { withQuery } from '../../ui/address.ts';
import { api } from '../../ui/client.ts';
import { confirm } from '../../ui/confirm.ts';
import { useFormat } from '../../ui/format.ts';
import { Link } from '../../ui/navigation.tsx';
import { useAction } from '../../ui/queries.ts';
import { useGet } from '../../ui/reads.ts';
import { phaseOf } from '../../ui/visitor/rules.ts';
import type { Booking } from '../../ui/shapes.ts';

export function BookingActions({ booking, now }: { booking: Booking; now: number }): ReactNode {
  const { t } = useTranslation('visitor');
  const format = useFormat();
  const { id, status, service, location, changeableUntil } = booking;
  const cancel = useAction(() => api.post('/bookings/{id}/cancel', { id }), {
    onSuccess: () => scrollTo({ top: 0 }),
  });
  const eventPage = `/e/${booking.eventId}`;
  const choice = { location: location.id, service: service.id };
  const changeable = status === 'held' || (status === 'confirmed' && now < Date.parse(changeableUntil));
  const event = useGet('/events/{id}/page', changeable ? { id: booking.eventId } : null).data?.event;
  const movable = changeable && !!event && phaseOf(event, now) === 'open';
  const cutoff = status === 'confirmed' && changeableUntil < booking.start && now < Date.parse(booking.start);
  const ended = status === 'cancelled' || status === 'expired';

  async function askToCancel(): Promise<void> {
    const what = `${service.name}, ${format.dateTime(booking.start, location.timeZone)}.`;
    const message = `${what} ${t(booking.bill?.paidMinor ? 'booking.cancelPaidHint' : 'booking.cancelHint')}`;
    const question = { title: t('booking.cancelTitle'), message, keep: t('booking.keep') };
    if (await confirm({ ...question, action: t('booking.cancel'), danger: true })) cancel.mutate();
  }

  if (status === 'offered') return null;
  return (
    <Stack gap="sm" className="no-print">
      {cutoff && (
        <Text size="sm" c="dimmed">
          {t(movable ? 'booking.changeUntil' : changeable ? 'booking.cancelUntil' : 'booking.tooLate', {
            when: format.deadline(changeableUntil, location.timeZone),
          })}
        </Text>
      )}
      <SimpleGrid cols={{ base: 1, xs: changeable ? 2 : 1 }} spacing="sm">
        <Button
          component={Link}
          to={withQuery(eventPage, ended ? choice : {})}
          size="md"
          variant={ended ? 'filled' : 'light'}
        >
          {t(ended ? 'booking.again' : 'booking.more')}
        </Button>
        {movable && (
          <>
            <Button component={Link} to={withQuery(eventPage, { move: id, ...choice })} size="md" variant="default">
              {t('booking.move')}
            </Button>
            <Button
              component={Link}
              to={withQuery(eventPage, { move: id, ...choice, wait: 1 })}
              size="md"
              variant="default"
            >
              {t('waitlist.better')}
            </Button>
          </>
        )}
        {changeable && (
          <Button size="md" variant="default" c="red" loading={cancel.isPending} onClick={() => void askToCancel()}>
            {t('booking.cancel')}
          </Button>
        )}
      </SimpleGrid>
    </Stack>
  );
}
