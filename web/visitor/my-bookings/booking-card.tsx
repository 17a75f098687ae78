import { Badge, Card, Group, Stack, Text } from '@mantine/core';
import { IconChevronRight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { summaryOf } from '../../../src/contract/rules/order.ts';
import { useFormat } from '../../ui/format.ts';
import { Link } from '../../ui/navigation.tsx';
import type { Booking } from '../../ui/shapes.ts';
import { STATUS_COLOURS } from '../../ui/status-colours.ts';
import { groupedBy, isForFamily, namesOf, nextMeeting } from './places.ts';

/** An order's places, the nearest first. */
export function BookingCard({ places, now }: { places: Booking[]; now: number }): ReactNode {
  const { t } = useTranslation('visitor');
  const format = useFormat();
  const booking = places[0]!;
  const zone = booking.location.timeZone;
  const { status, heldUntil } = summaryOf(places);
  const { start } = nextMeeting(booking, now);
  return (
    <Card component={Link} to={`/bookings/${booking.id}`} className="card-link" padding="md">
      <Group wrap="nowrap" gap="sm">
        <Stack gap={0} align="center" justify="center" flex="none" w={60} h={68} bg="var(--tint)" bdrs="md">
          <Text fz={24} fw={700} lh={1.1} c="brand">
            {format.custom(start, zone, { day: 'numeric' })}
          </Text>
          <Text size="xs" fw={600} c="brand">
            {format.custom(start, zone, { month: 'short' })}
          </Text>
        </Stack>
        <Stack gap={2} flex={1} miw={0} align="flex-start">
          {groupedBy(places, 'slotId').map((same) => (
            <Visit key={same[0]!.slotId} booking={same[0]!} names={isForFamily(places) && namesOf(same)} now={now} />
          ))}
          <Badge color={STATUS_COLOURS[status]}>{t(`bookingStatus.${status}`)}</Badge>
          {(status === 'held' || status === 'offered') && (
            <Text size="sm" fw={600}>
              {t(`booking.until.${status}`, { when: format.deadline(heldUntil!, zone) })}
            </Text>
          )}
        </Stack>
        <IconChevronRight className="chevron" aria-hidden />
      </Group>
    </Card>
  );
}

function Visit({ booking, names, now }: { booking: Booking; names: string | false; now: number }): ReactNode {
  const { t } = useTranslation('visitor');
  const format = useFormat();
  const { dates, location, service } = booking;
  const zone = location.timeZone;
  const { start, end } = nextMeeting(booking, now);
  return (
    <>
      <Text fw={700} lh={1.25}>
        {service.name}
      </Text>
      <Text size="sm">
        {format.shortDay(start, zone)} · {format.timeRange(start, end, zone)}
      </Text>
      {names && <Text size="sm">{names}</Text>}
      <Text size="sm" c="dimmed">
        {location.name}
        {dates.length > 1 &&
          ` · ${t('course', { count: dates.length, dates: format.dateRange(booking.start, booking.end, zone) })}`}
      </Text>
    </>
  );
}
