import { Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { serverNow } from '../../ui/clock.ts';
import { DataTable } from '../../ui/data-table.tsx';
import { useFormat } from '../../ui/format.ts';
import { TwoLines } from '../../ui/two-lines.tsx';
import { hoursOf, keyOf, type Visit } from './visits.ts';

/** The whole day on paper, with room to tick people off by hand. */
export function PrintedList({ title, visits, zone }: { title: string; visits: Visit[]; zone: string }): ReactNode {
  const { t } = useTranslation('reception');
  const format = useFormat();
  return (
    <>
      <Title order={2}>{title}</Title>
      <Text size="xs" mb="sm">
        {t('printedAt', { at: format.dateTime(serverNow(), zone), total: visits.length })}
      </Text>
      <DataTable
        withTableBorder
        withColumnBorders
        borderColor="#000"
        fz="xs"
        verticalSpacing={4}
        rows={visits}
        rowKey={keyOf}
        columns={[
          { heading: t('time'), cell: (visit) => hoursOf(visit, format, zone) },
          {
            heading: t('person'),
            fw: 600,
            cell: ({ name, ownerName }) => (
              <TwoLines details={[ownerName && t('bookedBy', { name: ownerName })]}>{name ?? t('erased')}</TwoLines>
            ),
          },
          { heading: t('personnelNumber'), cell: ({ personnelNumber }) => personnelNumber },
          {
            heading: t('service'),
            cell: ({ service, resources, meeting }) =>
              [service, ...resources, ...(meeting ? [t('meeting', meeting)] : [])].join(', '),
          },
          { heading: t('code'), ff: 'monospace', cell: ({ code }) => code },
          {
            heading: t('attendance'),
            w: '3cm',
            cell: ({ attendance, skipped, unpaid, paidInTest, deactivated }) =>
              [
                attendance && t(`marked.${attendance}`),
                skipped && t('marked.skipped'),
                unpaid && t('unpaid'),
                paidInTest && t('paidInTest'),
                deactivated && t('deactivated'),
              ]
                .filter(Boolean)
                .join(', '),
          },
        ]}
      />
    </>
  );
}
