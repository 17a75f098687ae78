import { Badge, Button, Group, Table, Text } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import type { MouseEvent, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFormat } from '../../ui/format.ts';
import '../bookings/rows.css';
import { TwoLines } from '../bookings/two-lines.tsx';
import { useMark, type Visit } from './visits.ts';

interface VisitTableProps {
  visits: Visit[];
  zone: string;
  /** After a mark made with the mouse. Someone on the keyboard keeps their place. */
  onPointerMark: () => void;
}

export function VisitTable({ visits, ...row }: VisitTableProps): ReactNode {
  const { t } = useTranslation('reception');
  return (
    <Table className="stacking">
      <Table.Thead>
        <Table.Tr>
          {['time', 'person', 'service', 'attendance'].map((column) => (
            <Table.Th key={column}>{t(column)}</Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {visits.map((visit) => (
          <Row key={visit.id} visit={visit} {...row} />
        ))}
      </Table.Tbody>
    </Table>
  );
}

function Row({ visit, zone, onPointerMark }: Omit<VisitTableProps, 'visits'> & { visit: Visit }): ReactNode {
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
    onClick({ detail: clicks }: MouseEvent) {
      mark.mutate({ id, attendance: to });
      if (clicks > 0) onPointerMark();
    },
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
            {!hasPlace && <Badge color="gray">{t(`bookingStatus.${status}`)}</Badge>}
          </Group>
        </TwoLines>
      </Table.Td>
      <Table.Td>
        <TwoLines details={[...visit.resources, meeting && t('meeting', meeting)]}>{visit.service}</TwoLines>
      </Table.Td>
      <Table.Td w={250} className="whole-line">
        <Group gap="xs" wrap="nowrap">
          {attendance ? (
            <>
              <Badge size="lg" color={attendance === 'arrived' ? 'green' : 'red'}>
                {t(`marked.${attendance}`)}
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
