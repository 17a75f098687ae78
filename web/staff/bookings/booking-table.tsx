import { Anchor, Group, Table, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFormat } from '../../ui/format.ts';
import { Headings } from './headings.tsx';
import './rows.css';
import { StatusBadges } from './status-badge.tsx';
import { TwoLines } from '../../ui/two-lines.tsx';
import type { Booking } from './types.ts';

export function BookingTable({ bookings, onOpen }: { bookings: Booking[]; onOpen: (id: string) => void }): ReactNode {
  const { t } = useTranslation('bookings');
  const format = useFormat();
  const priced = bookings.some(({ bill }) => bill);
  return (
    <Table highlightOnHover className="stacking">
      <Headings
        of={['person', 'when', 'service', 'status', ...(priced ? ['money.title'] : [])].map((column) => t(column))}
      />
      <Table.Tbody>
        {bookings.map((booking) => {
          const { id, person, dates, location, service, resources } = booking;
          return (
            <Table.Tr key={id} onClick={() => onOpen(id)} style={{ cursor: 'pointer' }}>
              <Table.Td className="whole-line">
                <TwoLines details={[booking.code, person?.personnelNumber, booking.phone ?? person?.phone]}>
                  <Anchor component="button" underline="hover" size="sm" fw={600} ta="left">
                    {person?.name ?? t('erased')}
                  </Anchor>
                </TwoLines>
              </Table.Td>
              <Table.Td>
                <TwoLines details={[location.name, dates.length > 1 && t('meetings', { count: dates.length })]}>
                  <span style={{ whiteSpace: 'nowrap' }}>{format.dateTime(booking.start, location.timeZone)}</span>
                </TwoLines>
              </Table.Td>
              <Table.Td className="whole-line">
                <TwoLines details={resources.map(({ name }) => name)}>{service.name}</TwoLines>
              </Table.Td>
              <Table.Td>
                <Group gap={4}>
                  <StatusBadges {...booking} />
                </Group>
              </Table.Td>
              {priced && (
                <Table.Td>
                  <Balance {...booking} />
                </Table.Td>
              )}
            </Table.Tr>
          );
        })}
      </Table.Tbody>
    </Table>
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
