import { Box, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { type Column, DataTable } from '../../../ui/data-table.tsx';
import { useFormat } from '../../../ui/format.ts';
import { Legend } from './register-table.tsx';
import { inPages, type Meeting, type Pupil, type Register } from './register.ts';

const MEETINGS_ACROSS = 12;

/** Every meeting, in as many tables as that takes, with empty boxes to fill in by hand. */
export function PrintedRegister({ title, register }: { title: string; register: Register }): ReactNode {
  const { t } = useTranslation('register');
  const format = useFormat();
  const { meetings, people, timeZone, location, resources } = register;
  const columnOf = (meeting: Meeting): Column<Pupil> => ({
    ta: 'center',
    heading: format.dateTime(meeting.start, timeZone),
    cell({ marks }) {
      const mark = marks[meetings.indexOf(meeting)];
      return mark && t(`signs.${mark}`);
    },
  });
  return (
    <>
      <Title order={2}>{title}</Title>
      <Text size="sm">{[location, ...resources].join(' · ')}</Text>
      {inPages(meetings, MEETINGS_ACROSS).map((some) => (
        <Box key={some[0]!.number} mt="sm">
          <DataTable
            withTableBorder
            withColumnBorders
            borderColor="#000"
            fz="xs"
            horizontalSpacing={4}
            verticalSpacing={4}
            rows={people}
            rowKey={({ bookingId }) => bookingId}
            columns={[
              { heading: t('person'), fw: 600, cell: ({ name }) => name ?? t('erased') },
              ...some.map(columnOf),
            ]}
          />
          {some.map(
            ({ start, resources: own }) =>
              own && (
                <Text key={start} size="xs">
                  {format.dateTime(start, timeZone)}, {t('substitution', { names: own.join(', ') })}
                </Text>
              ),
          )}
        </Box>
      ))}
      <Legend />
    </>
  );
}
