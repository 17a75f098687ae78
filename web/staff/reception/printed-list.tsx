import { Table, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { serverNow } from '../../ui/clock.ts';
import { useFormat } from '../../ui/format.ts';
import { Headings } from '../bookings/headings.tsx';
import type { Visit } from './visits.ts';

/** The whole day on paper, with room to tick people off by hand. A course's mark may be another day's. */
export function PrintedList({ title, visits, zone }: { title: string; visits: Visit[]; zone: string }): ReactNode {
  const { t } = useTranslation('reception');
  const format = useFormat();
  return (
    <>
      <Title order={2}>{title}</Title>
      <Text size="xs" mb="sm">
        {t('printedAt', { at: format.dateTime(serverNow(), zone), total: visits.length })}
      </Text>
      <Table withTableBorder withColumnBorders borderColor="#000" fz="xs" verticalSpacing={4}>
        <Headings
          of={['time', 'person', 'personnelNumber', 'service', 'code', 'attendance'].map((column) => t(column))}
        />
        <Table.Tbody>
          {visits.map(
            ({
              id,
              start,
              name,
              personnelNumber,
              service,
              resources,
              code,
              attendance,
              unpaid,
              paidInTest,
              deactivated,
              meeting,
            }) => (
              <Table.Tr key={id}>
                <Table.Td>{format.time(start, zone)}</Table.Td>
                <Table.Td fw={600}>{name ?? t('erased')}</Table.Td>
                <Table.Td>{personnelNumber}</Table.Td>
                <Table.Td>{[service, ...resources, ...(meeting ? [t('meeting', meeting)] : [])].join(', ')}</Table.Td>
                <Table.Td ff="monospace">{code}</Table.Td>
                <Table.Td w="3cm">
                  {[
                    !meeting && attendance && t(`marked.${attendance}`),
                    unpaid && t('unpaid'),
                    paidInTest && t('paidInTest'),
                    deactivated && t('deactivated'),
                  ]
                    .filter(Boolean)
                    .join(', ')}
                </Table.Td>
              </Table.Tr>
            ),
          )}
        </Table.Tbody>
      </Table>
    </>
  );
}
