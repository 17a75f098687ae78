import { Badge, Button, Group, Table, Text } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFormat } from '../../ui/format.ts';
import { Headings } from '../bookings/headings.tsx';
import '../bookings/rows.css';
import { TwoLines } from '../../ui/two-lines.tsx';
import { useMark, type Visit } from './visits.ts';

export function VisitTable({ visits, zone }: { visits: Visit[]; zone: string }): ReactNode {
  const { t } = useTranslation('reception');
  return (
    <>
      {visits.some(({ meeting }) => meeting) && (
        <Text size="sm" c="dimmed" p="xs">
          {t('courseNote')}
        </Text>
      )}
      <Table className="stacking">
        <Headings of={['time', 'person', 'service', 'attendance'].map((column) => t(column))} />
        <Table.Tbody>
          {visits.map((visit) => (
            <Row key={visit.id} visit={visit} zone={zone} />
          ))}
        </Table.Tbody>
      </Table>
    </>
  );
}

function Row({ visit, zone }: { visit: Visit; zone: string }): ReactNode {
  const { t } = useTranslation('reception');
  const format = useFormat();
  const mark = useMark();
  const { id, status, attendance, meeting, phoneEnding } = visit;
  const hasPlace = status === 'confirmed' || status === 'held';
  const marking = (to: Visit['attendance']): object => ({
    size: 'sm',
    flex: 'none',
    className: 'no-print',
    loading: mark.isPending && mark.variables.attendance === to,
    onClick: () => mark.mutate({ id, attendance: to }),
  });
  return (
    <Table.Tr>
      <Table.Td fw={600} style={{ whiteSpace: 'nowrap' }}>
        {format.timeRange(visit.start, visit.end, zone)}
      </Table.Td>
      <Table.Td className="leading">
        <TwoLines details={[visit.code, visit.personnelNumber, phoneEnding && t('phoneEnding', { phoneEnding })]}>
          <Group gap="2px 8px">
            <Text fw={600}>{visit.name ?? t('erased')}</Text>
            {hasPlace && visit.unpaid && <Badge color="orange">{t('unpaid')}</Badge>}
            {hasPlace && visit.paidInTest && <Badge color="orange">{t('paidInTest')}</Badge>}
            {visit.deactivated && <Badge color="orange">{t('deactivated')}</Badge>}
            {!hasPlace && <Badge color="gray">{t(`bookingStatus.${status}`)}</Badge>}
          </Group>
        </TwoLines>
      </Table.Td>
      <Table.Td>
        <TwoLines details={[...visit.resources, meeting && t('meeting', meeting)]}>{visit.service}</TwoLines>
      </Table.Td>
      <Table.Td w={250} className="whole-line">
        <Group gap="2px 10px" wrap={meeting && attendance ? 'wrap' : 'nowrap'}>
          {attendance ? (
            <>
              <Badge size="lg" flex="none" color={attendance === 'arrived' ? 'green' : 'red'}>
                {t(`${meeting ? 'markedCourse' : 'marked'}.${attendance}`)}
              </Badge>
              {hasPlace && (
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
      </Table.Td>
    </Table.Tr>
  );
}
