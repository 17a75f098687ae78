import { Button, Card, Group, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import { IconBellRinging, IconCheck, IconClockX, IconHourglass, IconX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { embeddedEventId } from '../../ui/address.ts';
import { useFormat } from '../../ui/format.ts';
import { Link, useSearch } from '../../ui/navigation.tsx';
import type { Booking } from '../../ui/shapes.ts';
import { OfferAnswer } from './offer-answer.tsx';
import { STATUS_COLOURS } from '../../ui/status-colours.ts';

const ICONS = {
  confirmed: IconCheck,
  held: IconHourglass,
  offered: IconBellRinging,
  cancelled: IconX,
  expired: IconClockX,
};

/** Leads the booking's page: the status, then the amount, the deadline and the one thing to do. */
export function StatusCard({ booking, now }: { booking: Booking; now: number }): ReactNode {
  const { t } = useTranslation('visitor');
  const format = useFormat();
  const [{ done }] = useSearch();
  const { id, status, bill, heldUntil, cancelReason, withdrawnReason } = booking;
  const Picture = ICONS[status];
  const money = (amountMinor: number): string => format.money(amountMinor, bill!.currency);
  const ahead = Date.parse(booking.start) > now;
  const payable = !!bill?.dueMinor && (status === 'held' || status === 'confirmed' || (status === 'expired' && ahead));
  const waits = (status === 'held' || status === 'offered') && heldUntil;
  const over = status === 'confirmed' && Date.parse(booking.end) <= now;
  const declined = cancelReason === 'declined';
  const heading = over ? 'over' : declined ? 'declined' : status === 'confirmed' && done === 'moved' ? 'moved' : status;
  const facts = [
    status === 'cancelled' && cancelReason && t(`booking.cancelled.${cancelReason}`),
    status === 'cancelled' && withdrawnReason,
    status === 'expired' && t(payable ? 'booking.mayStillPay' : 'booking.lapsed'),
    status === 'offered' && booking.replacesBookingId && t('booking.offerMoves'),
    (status === 'offered' || status === 'expired') &&
      bill?.priceMinor &&
      t('booking.price', { amount: money(bill.priceMinor) }),
    bill?.discountMinor && t('booking.discount', { amount: money(bill.discountMinor) }),
    bill?.paidMinor && t('booking.paid', { amount: money(bill.paidMinor) }),
    bill?.test && t('paidInTestHint'),
    bill?.owedBackMinor && t('booking.owedBack', { amount: money(bill.owedBackMinor) }),
  ].filter(Boolean);
  return (
    <Card>
      <Stack gap="sm">
        <Group wrap="nowrap" gap="sm" role="status">
          <ThemeIcon size={44} radius="xl" variant="light" color={STATUS_COLOURS[status]}>
            <Picture aria-hidden />
          </ThemeIcon>
          <Title order={1} fz={22}>
            {t(`booking.status.${heading}`)}
          </Title>
        </Group>
        {payable && status !== 'expired' && (
          <Text fz={32} fw={700} lh={1.1}>
            {money(bill.dueMinor)}{' '}
            <Text span c="dimmed" size="md">
              {t('booking.due')}
            </Text>
          </Text>
        )}
        {waits && (
          <div>
            <Text fw={600}>
              {t(`booking.until.${status}`, { when: format.deadline(heldUntil, booking.location.timeZone) })}
            </Text>
            <Text role="timer" size="sm" c="dimmed" className="figures">
              {t('booking.timeLeft', { time: format.duration((Date.parse(heldUntil) - now) / 1000) })}
            </Text>
          </div>
        )}
        {facts.length > 0 && <Text className="typed">{facts.join('\n')}</Text>}
        {payable && (
          // A payment provider refuses to be framed, and the payment page needs no session.
          <Button
            component={Link}
            to={`/pay/${id}`}
            target={embeddedEventId && '_blank'}
            size="lg"
            className="no-print"
          >
            {t('booking.pay')}
          </Button>
        )}
        {status === 'offered' && <OfferAnswer offer={booking} />}
      </Stack>
    </Card>
  );
}
