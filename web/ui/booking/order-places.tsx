import { Accordion, Button, Group, Stack, Text } from '@mantine/core';
import { IconPrinter } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { hasPlace } from '../../../src/contract/rules/bill.ts';
import { useFormat } from '../format.ts';
import { Printout } from '../printout.tsx';
import type { Booking } from '../shapes.ts';
import type { OrderAction } from './action-form.tsx';
import { Facts, useEndingFact, useVisitFacts } from './booking-facts.tsx';
import { usePriceFacts } from './money-section.tsx';
import type { Order } from './order.ts';
import { Slip } from './slip.tsx';
import { StatusBadges } from './status-badge.tsx';

interface Rights {
  order: Order;
  mayBook: boolean;
  mayTakeMoney: boolean;
  onAction: (action: OrderAction) => void;
}

/** Each place of an order, which opens to what can be done to it alone. */
export function OrderPlaces({ openId, ...rights }: Rights & { openId: string }): ReactNode {
  const { t } = useTranslation('bookings');
  const format = useFormat();
  const { id, bookings } = rights.order;
  const [open, setOpen] = useState(openId === id ? null : openId);
  return (
    <Accordion variant="contained" value={open} onChange={setOpen}>
      {bookings.map((place) => (
        <Accordion.Item key={place.id} value={place.id}>
          <Accordion.Control>
            <Group component="span" gap={6}>
              <Text span size="sm" fw={600}>
                {place.person?.name ?? t('erased')}
              </Text>
              {(place.status !== rights.order.status || place.attendance) && (
                <StatusBadges status={place.status} attendance={place.attendance} />
              )}
            </Group>
            <Text span display="block" size="sm">
              {place.service.name} · {format.dateTime(place.start, place.location.timeZone)}
            </Text>
          </Accordion.Control>
          <Accordion.Panel>{open === place.id && <PlaceDetails place={place} {...rights} />}</Accordion.Panel>
        </Accordion.Item>
      ))}
    </Accordion>
  );
}

function PlaceDetails({ place, ...rights }: Rights & { place: Booking }): ReactNode {
  const { t } = useTranslation('bookings');
  return (
    <Stack gap="sm">
      <Facts
        facts={[
          ...useVisitFacts(place),
          useEndingFact(place),
          ...usePriceFacts(place.bill, place.id),
          [t('order.code'), place.code],
        ]}
      />
      <PlaceButtons place={place} {...rights} />
    </Stack>
  );
}

/** For one place or, with none given, for them all. */
export function PlaceButtons({
  order,
  place,
  mayBook,
  mayTakeMoney,
  onAction,
}: Rights & { place?: Booking }): ReactNode {
  const { t } = useTranslation('bookings');
  const [printing, setPrinting] = useState(false);
  const { status } = place ?? order;
  const among = place && order.bookings.length > 1;
  const kept = (place ? [place] : order.bookings).filter(hasPlace);
  const unpaid = status === 'held' || status === 'offered';
  // One person's several visits cannot all go to one time.
  const movable = kept.length > 0 && new Set(kept.map(({ personId }) => personId)).size === kept.length;
  const does = (name: 'accept' | 'move' | 'cancel' | 'discount') => ({
    size: among ? 'xs' : undefined,
    onClick: () => onAction({ name, placeId: place?.id }),
  });
  return (
    <Group gap="xs">
      {mayBook && status === 'offered' && !among && <Button {...does('accept')}>{t('accept.open')}</Button>}
      {mayBook && movable && (
        <Button variant="default" {...does('move')}>
          {t(place ? 'move.open' : 'order.move')}
        </Button>
      )}
      {among && mayTakeMoney && place.bill && hasPlace(place) && (
        <Button variant="default" {...does('discount')}>
          {t('discount.open')}
        </Button>
      )}
      {kept.length > 0 && !among && (
        <Button variant="default" leftSection={<IconPrinter size={18} aria-hidden />} onClick={() => setPrinting(true)}>
          {t(place ? 'slip.open' : 'order.slips')}
        </Button>
      )}
      {(unpaid ? mayBook || mayTakeMoney : kept.length > 0 && mayBook) && (
        <Button variant="light" color="red" {...does('cancel')}>
          {t(`ending.${place ? status : 'order'}.action`)}
        </Button>
      )}
      {printing && (
        <Printout onDone={() => setPrinting(false)}>
          {kept.map((one) => (
            <div key={one.id} style={{ breakInside: 'avoid' }}>
              <Slip booking={one} />
            </div>
          ))}
        </Printout>
      )}
    </Group>
  );
}
