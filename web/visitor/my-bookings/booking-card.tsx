import { Badge, Card, Group, Stack, Text } from '@mantine/core';
import { IconChevronRight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFormat } from '../../ui/format.ts';
import { Link } from '../../ui/navigation.tsx';
import { statusOf } from '../../ui/visitor/rules.ts';
import type { Booking } from '../../ui/shapes.ts';
import { STATUS_COLOURS } from '../../ui/status-colours.ts';

export function BookingCard({ booking, now }: { booking: Booking; now: number }): ReactNode {
  const { t } = useTranslation('visitor');
  const format = useFormat();
  const { dates, location, service, heldUntil } = booking;
  const zone = location.timeZone;
  const status = statusOf(booking, now);
  const { start, end } = dates.find((date) => Date.parse(date.end) > now) ?? dates[0]!;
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
          <Text fw={700} lh={1.25}>
            {service.name}
          </Text>
          <Text size="sm">
            {format.shortDay(start, zone)} · {format.timeRange(start, end, zone)}
          </Text>
          <Text size="sm" c="dimmed">
            {location.name}
            {dates.length > 1 &&
              ` · ${t('course', { count: dates.length, dates: format.dateRange(booking.start, booking.end, zone) })}`}
          </Text>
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
