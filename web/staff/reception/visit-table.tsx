import { Badge, Button, Group, Text } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { DataTable } from '../../ui/data-table.tsx';
import { useFormat } from '../../ui/format.ts';
import { TwoLines } from '../../ui/two-lines.tsx';
import { useMark, type Visit } from './visits.ts';

export function VisitTable({ visits, zone }: { visits: Visit[]; zone: string }): ReactNode {
  const { t } = useTranslation('reception');
  const format = useFormat();
  return (
    <>
      {visits.some(({ meeting }) => meeting) && (
        <Text size="sm" c="dimmed" p="xs">
          {t('courseNote')}
        </Text>
      )}
      <DataTable
        stacks
        rows={visits}
        columns={[
          {
            heading: t('time'),
            fw: 600,
            style: { whiteSpace: 'nowrap' },
            cell: ({ start, end }) => format.timeRange(start, end, zone),
          },
          { heading: t('person'), onPhone: 'first-line', cell: (visit) => <Who visit={visit} /> },
          {
            heading: t('service'),
            cell: ({ service, resources, meeting }) => (
              <TwoLines details={[...resources, meeting && t('meeting', meeting)]}>{service}</TwoLines>
            ),
          },
          { heading: t('attendance'), w: 250, onPhone: 'own-line', cell: (visit) => <Marks visit={visit} /> },
        ]}
      />
    </>
  );
}

const hasPlace = ({ status }: Visit): boolean => status === 'confirmed' || status === 'held';

function Who({ visit }: { visit: Visit }): ReactNode {
  const { t } = useTranslation('reception');
  const { phoneEnding } = visit;
  return (
    <TwoLines details={[visit.code, visit.personnelNumber, phoneEnding && t('phoneEnding', { phoneEnding })]}>
      <Group gap="2px 8px">
        <Text fw={600}>{visit.name ?? t('erased')}</Text>
        {hasPlace(visit) && visit.unpaid && <Badge color="orange">{t('unpaid')}</Badge>}
        {hasPlace(visit) && visit.paidInTest && <Badge color="orange">{t('paidInTest')}</Badge>}
        {visit.deactivated && <Badge color="orange">{t('deactivated')}</Badge>}
        {!hasPlace(visit) && <Badge color="gray">{t(`bookingStatus.${visit.status}`)}</Badge>}
      </Group>
    </TwoLines>
  );
}

function Marks({ visit }: { visit: Visit }): ReactNode {
  const { t } = useTranslation('reception');
  const mark = useMark();
  const { id, attendance, meeting } = visit;
  const marking = (to: Visit['attendance']): object => ({
    size: 'sm',
    flex: 'none',
    className: 'no-print',
    loading: mark.isPending && mark.variables.attendance === to,
    onClick: () => mark.mutate({ id, attendance: to }),
  });
  return (
    <Group gap="2px 10px" wrap={meeting && attendance ? 'wrap' : 'nowrap'}>
      {attendance ? (
        <>
          <Badge size="lg" flex="none" color={attendance === 'arrived' ? 'green' : 'red'}>
            {t(`${meeting ? 'markedCourse' : 'marked'}.${attendance}`)}
          </Badge>
          {hasPlace(visit) && (
            <Button variant="subtle" color="gray" {...marking(null)}>
              {t('undo')}
            </Button>
          )}
        </>
      ) : (
        <>
          <Button variant="light" leftSection={<IconCheck size={16} aria-hidden />} {...marking('arrived')}>
            {t('marks.arrived')}
          </Button>
          <Button variant="default" {...marking('no_show')}>
            {t('marks.no_show')}
          </Button>
        </>
      )}
    </Group>
  );
}
