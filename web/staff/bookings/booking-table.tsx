import { Anchor, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { DataTable } from '../../ui/data-table.tsx';
import { useFormat } from '../../ui/format.ts';
import { Phone } from '../../ui/phone.tsx';
import { StatusBadges } from '../../ui/booking/status-badge.tsx';
import { TwoLines } from '../../ui/two-lines.tsx';
import type { Booking } from '../../ui/shapes.ts';

export function BookingTable({ bookings, onOpen }: { bookings: Booking[]; onOpen: (id: string) => void }): ReactNode {
  const { t } = useTranslation('bookings');
  const format = useFormat();
  const priced = bookings.some(({ bill }) => bill);
  return (
    <DataTable
      stacks
      rows={bookings}
      onRowClick={({ id }) => onOpen(id)}
      columns={[
        { heading: t('person'), onPhone: 'own-line', cell: (booking) => <Who {...booking} /> },
        {
          heading: t('when'),
          cell: ({ start, dates, location }) => (
            <TwoLines details={[location.name, dates.length > 1 && t('meetings', { count: dates.length })]}>
              <span style={{ whiteSpace: 'nowrap' }}>{format.dateTime(start, location.timeZone)}</span>
            </TwoLines>
          ),
        },
        {
          heading: t('service'),
          onPhone: 'own-line',
          cell: ({ service, resources }) => (
            <TwoLines details={resources.map(({ name }) => name)}>{service.name}</TwoLines>
          ),
        },
        {
          heading: t('status'),
          cell: (booking) => (
            <Group gap={4}>
              <StatusBadges {...booking} />
            </Group>
          ),
        },
        priced && { heading: t('money.title'), cell: (booking) => <Balance {...booking} /> },
      ]}
    />
  );
}

function Who({ code, person, owner, personId, ownerId, orderPlaces, phone: given }: Booking): ReactNode {
  const { t } = useTranslation('bookings');
  const phone = given ?? owner?.phone;
  const forOther = owner && personId !== ownerId && t('bookedBy', { name: owner.name });
  const inOrder = orderPlaces > 1 && t('order.places', { count: orderPlaces });
  return (
    <TwoLines details={[code, forOther, owner?.personnelNumber, phone && <Phone number={phone} />, inOrder]}>
      <Anchor component="button" underline="hover" size="sm" fw={600} ta="left">
        {person?.name ?? t('erased')}
      </Anchor>
    </TwoLines>
  );
}

function Balance({ bill, status }: Booking): ReactNode {
  const { t } = useTranslation('bookings');
  const format = useFormat();
  if (!bill) return null;
  const balances = [
    ['owedBack', bill.owedBackMinor, 'red'],
    ['due', status === 'expired' ? 0 : bill.dueMinor, 'orange'],
    ['paid', bill.paidMinor, undefined],
  ] as const;
  const [name, amount, color] = balances.find(([, minor]) => minor > 0) ?? [];
  return (
    amount && (
      <Text size="sm" c={color}>
        {t(`money.${name}`)}: {format.money(amount, bill.currency)}
      </Text>
    )
  );
}
