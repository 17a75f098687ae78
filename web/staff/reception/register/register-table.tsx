import { ActionIcon, Badge, Group, Text } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { hasPlace } from '../../../../src/contract/rules/bill.ts';
import { nearestMeeting } from '../../../../src/contract/rules/meetings.ts';
import { serverNow } from '../../../ui/clock.ts';
import { type Column, DataTable } from '../../../ui/data-table.tsx';
import { useFormat } from '../../../ui/format.ts';
import { Dotted, TwoLines } from '../../../ui/two-lines.tsx';
import { MarkCell } from './mark-cell.tsx';
import { inPages, MARKS, type Meeting, type Pupil, type Register } from './register.ts';

const MEETINGS_ACROSS = 10;

/** It opens at the meeting nearest to now. A phone has room for one. */
export function RegisterTable({ register, maySkip }: { register: Register; maySkip: boolean }): ReactNode {
  const { t } = useTranslation('register');
  const format = useFormat();
  const { meetings, people, timeZone, meetingCount } = register;
  const across = useMediaQuery('(max-width: 48em)', false, { getInitialValueInEffect: false }) ? 1 : MEETINGS_ACROSS;
  const [chosen, choose] = useState(() =>
    nearestMeeting(
      meetings.map(({ start, end }) => [Date.parse(start), Date.parse(end)]),
      serverNow(),
    ),
  );
  const pages = inPages(meetings, across);
  const page = Math.min(Math.floor(chosen / across), pages.length - 1);
  const shown = pages[page]!;
  const wide = Math.min(across, meetings.length) === 1;

  const columnOf = (meeting: Meeting): Column<Pupil> => ({
    ta: 'center',
    heading: (
      <TwoLines
        details={[
          format.time(meeting.start, timeZone),
          meeting.resources && t('substitution', { names: meeting.resources.join(', ') }),
        ]}
      >
        {format.date(meeting.start, timeZone)}
      </TwoLines>
    ),
    cell: (pupil) => (
      <MarkCell
        {...{ pupil, meeting, maySkip, wide }}
        mark={pupil.marks[meetings.indexOf(meeting)] ?? null}
        label={`${pupil.name ?? t('erased')}, ${format.dateTime(meeting.start, timeZone)}`}
      />
    ),
  });
  const turn = (by: number, label: string, Arrow: typeof IconChevronLeft): ReactNode => (
    <ActionIcon
      variant="default"
      size={44}
      aria-label={label}
      disabled={!pages[page + by]}
      onClick={() => choose((page + by) * across)}
    >
      <Arrow size={20} aria-hidden />
    </ActionIcon>
  );
  const numbers = [...new Set([shown[0]!.number, shown.at(-1)!.number])].join('–');
  return (
    <>
      {shown.length < meetingCount && (
        <Group justify={pages.length > 1 ? 'space-between' : 'center'} wrap="nowrap" mb="xs">
          {pages.length > 1 && turn(-1, t('earlier'), IconChevronLeft)}
          <Text role="status" fw={600}>
            {t(shown.length > 1 ? 'meetingsOf' : 'meetingOf', { numbers, of: meetingCount })}
          </Text>
          {pages.length > 1 && turn(1, t('later'), IconChevronRight)}
        </Group>
      )}
      <DataTable
        horizontalSpacing={6}
        scroll={{ minWidth: wide ? 280 : 200 + 64 * shown.length, label: t('title') }}
        rows={people}
        rowKey={({ bookingId }) => bookingId}
        columns={[
          { heading: t('person'), namesRow: true, c: 'inherit', cell: (pupil) => <Who pupil={pupil} /> },
          ...shown.map(columnOf),
          !wide && {
            heading: t('attended'),
            ta: 'center',
            cell: ({ marks }) => marks.filter((mark) => mark === 'arrived').length,
          },
        ]}
      />
      <Legend />
    </>
  );
}

function Who({ pupil }: { pupil: Pupil }): ReactNode {
  const { t } = useTranslation('register');
  return (
    <TwoLines details={[pupil.ownerName && t('bookedBy', { name: pupil.ownerName })]}>
      <Group gap="2px 8px">
        {pupil.name ?? t('erased')}
        {(pupil.moved || !hasPlace(pupil)) && <Badge color="gray">{t(pupil.moved ? 'moved' : 'left')}</Badge>}
        {hasPlace(pupil) && pupil.unpaid && <Badge color="orange">{t('unpaid')}</Badge>}
      </Group>
    </TwoLines>
  );
}

export function Legend(): ReactNode {
  const { t } = useTranslation('register');
  return (
    <Text size="xs" c="dimmed" mt="xs">
      <Dotted parts={[...MARKS, 'not_booked'].map((mark) => `${t(`signs.${mark}`)}\u00a0${t(`marks.${mark}`)}`)} />
    </Text>
  );
}
