import { Alert, Card, Group, Stack, Text } from '@mantine/core';
import { IconClock, IconInfoCircle, IconMapPin, IconTag } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { problemOf } from '../../ui/api.ts';
import { useNow } from '../../ui/clock.ts';
import { useFormat } from '../../ui/format.ts';
import { usePathParam } from '../../ui/navigation.tsx';
import { BackLink } from '../../ui/page-header.tsx';
import { Phone } from '../../ui/phone.tsx';
import { QrCode } from '../../ui/qr-code.tsx';
import { useGet } from '../../ui/reads.ts';
import { useMe } from '../../ui/session.ts';
import { Loaded, NotFound } from '../../ui/states.tsx';
import { CourseDates } from '../../ui/visitor/course-dates.tsx';
import '../../ui/visitor/visitor.css';
import { statusOf } from '../../ui/visitor/rules.ts';
import { Trail, When } from '../../ui/visitor/trail.tsx';
import type { Booking } from '../../ui/shapes.ts';
import { BookingActions } from './booking-actions.tsx';
import { StatusCard } from './status-card.tsx';

/** A hold may be paid in another tab or at the desk. */
const WHILE_HELD_MS = 5000;

export default function BookingScreen(): ReactNode {
  const { t } = useTranslation('visitor');
  const me = useMe();
  const booking = useGet(
    '/bookings/{id}',
    { id: usePathParam('id') },
    {
      staleTime: 0,
      refetchInterval: ({ state }) => (state.data?.status === 'held' ? WHILE_HELD_MS : 60_000),
    },
  );
  // Staff may read other people's bookings, but this page speaks to its owner.
  const anothers = booking.data && booking.data.personId !== me?.id;
  if (anothers || problemOf(booking.error)?.code === 'not_found') return <NotFound />;
  return (
    <>
      <BackLink to="/bookings" label={t('bookings.title')} />
      <Loaded query={booking}>{(read) => <Details key={read.id} read={read} />}</Loaded>
    </>
  );
}

function Details({ read }: { read: Booking }): ReactNode {
  const { t } = useTranslation('visitor');
  const format = useFormat();
  const now = useNow();
  const booking = { ...read, status: statusOf(read, now) };
  const { status, service, location, resources, dates, code } = booking;
  const zone = location.timeZone;
  const { start, end } = dates[0]!;
  const who = resources.map(({ kind, name }) => (kind === 'room' ? t('room', { name }) : name));
  const going = status === 'confirmed' || status === 'held';
  const given = [booking.person?.name, booking.phone && <Phone number={booking.phone} />, booking.email];
  return (
    <Stack>
      <StatusCard booking={booking} now={now} />
      <Trail
        of={[
          { what: 'service', icon: IconTag, text: service.name, detail: [booking.event.title, ...who].join(' · ') },
          {
            what: 'time',
            icon: IconClock,
            text: <When start={start} end={end} zone={zone} />,
            detail: format.zone(zone, start),
          },
          { what: 'location', icon: IconMapPin, text: location.name, detail: location.address },
        ]}
      />
      <CourseDates dates={dates} zone={zone} />
      {going && service.preparation && (
        <Alert role="note" title={t('booking.preparation')} icon={<IconInfoCircle aria-hidden />} className="typed">
          {service.preparation}
        </Alert>
      )}
      {going && (
        <Card padding="md" className="keep-together">
          <Group wrap="nowrap">
            <QrCode value={code} label={t('booking.qr')} size={112} />
            <Stack gap={2} flex={1} miw={0}>
              <Text size="sm" c="dimmed">
                {t('booking.code')}
              </Text>
              <Text ff="monospace" fz={24} fw={700} lts={2} lh={1.2}>
                {code}
              </Text>
              <Text component="div" size="sm" c="dimmed" className="typed">
                {given.map((line, at) => (
                  <div key={at}>{line}</div>
                ))}
              </Text>
            </Stack>
          </Group>
          {booking.comment && (
            <Text size="sm" mt="xs" className="typed">
              {t('booking.comment', { comment: booking.comment })}
            </Text>
          )}
        </Card>
      )}
      <BookingActions booking={booking} now={now} />
    </Stack>
  );
}
