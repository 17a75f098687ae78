import { Box, Card, Group, Progress, SimpleGrid, Stack, Tabs, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFormat } from '../../ui/format.ts';
import { Breakdown } from './breakdown.tsx';
import { COLOURS, Columns } from './charts.tsx';
import type { ShownReport } from '../../ui/use-report.ts';

export function Charts({ days, overTime, totals, demand, cancellations }: ShownReport): ReactNode {
  const { t } = useTranslation('reports');
  const format = useFormat();
  const shortDate = (moment: string, zone: string) => format.custom(moment, zone, { day: 'numeric', month: 'short' });
  const byDay = { rows: days, labelOf: ({ date }: { date: string }) => shortDate(date, 'UTC') };
  const series = (name: 'visits' | 'reserved' | 'arrived' | 'noShow' | 'unmarked', colour: string) => ({
    name: t(`figures.${name}`),
    colour,
    of: (day: (typeof days)[number]) => day[name],
  });
  const { step, timeZone, points } = overTime;
  return (
    <SimpleGrid cols={{ base: 1, md: 2 }}>
      <Panel title={t('fillByDay')}>
        <Columns
          title={t('fillByDay')}
          {...byDay}
          series={[
            series('visits', COLOURS.main),
            series('reserved', COLOURS.pending),
            {
              name: t('figures.free'),
              colour: COLOURS.rest,
              of: (day) => Math.max(0, day.places - day.visits - day.reserved),
            },
          ]}
        />
      </Panel>
      <Panel
        title={t('overTime')}
        note={t(`steps.${step}`, { zone: format.zone(timeZone) })}
        empty={points.length === 0 && t('noBookings')}
      >
        <Columns
          title={t('overTime')}
          rows={points}
          labelOf={({ start }) =>
            shortDate(start, timeZone) + (step === 'hour' ? `, ${format.time(start, timeZone)}` : '')
          }
          series={[{ name: t('made'), colour: COLOURS.main, of: ({ made }) => made }]}
        />
      </Panel>
      <Panel
        title={t('attendance')}
        note={t('attendanceNote')}
        empty={totals.visits + totals.arrived === 0 && t('noBookings')}
      >
        <Columns
          title={t('attendance')}
          {...byDay}
          series={[series('arrived', COLOURS.main), series('noShow', COLOURS.bad), series('unmarked', COLOURS.rest)]}
        />
      </Panel>
      <Stack>
        <Panel title={t('demand')} empty={demand.length === 0 && t('noDemand')}>
          <Ranking
            colour={COLOURS.pending}
            rows={demand.map((row) => [`${row.service} · ${row.location ?? t('anyLocation')}`, row.waiting])}
          />
        </Panel>
        <Panel
          title={t('cancellations')}
          note={totals.expired > 0 && t('expired', { number: format.number(totals.expired) })}
          empty={cancellations.length === 0 && t('noCancellations')}
        >
          <Ranking
            colour={COLOURS.bad}
            rows={cancellations.map(({ reason, count }) => [t(`cancelReasons.${reason}`), count])}
          />
        </Panel>
      </Stack>
    </SimpleGrid>
  );
}

const BREAKDOWNS = { locations: 'fill', services: 'fill', specialists: 'visits', days: 'name' } as const;

export function Breakdowns(report: ShownReport): ReactNode {
  const { t } = useTranslation('reports');
  const format = useFormat();
  const rows = {
    ...report,
    days: report.days.map((day) => ({ ...day, id: day.date, name: format.day(day.date, 'UTC') })),
  };
  const names = (Object.keys(BREAKDOWNS) as (keyof typeof BREAKDOWNS)[]).filter((name) => rows[name].length > 0);
  return (
    <Panel title={t('details')}>
      <Tabs defaultValue="locations" keepMounted={false}>
        <Tabs.List mb="sm">
          {names.map((name) => (
            <Tabs.Tab key={name} value={name}>
              {t(`by.${name}`)}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {names.map((name) => (
          <Tabs.Panel key={name} value={name}>
            <Breakdown rows={rows[name]} heading={t(`one.${name}`)} order={BREAKDOWNS[name]} />
          </Tabs.Panel>
        ))}
      </Tabs>
    </Panel>
  );
}

export function Panel({
  title,
  note,
  empty,
  children,
}: {
  title: string;
  note?: string | false;
  empty?: string | false;
  children: ReactNode;
}): ReactNode {
  return (
    <Card component="section" aria-label={title} className="keep-together" flex="1 1 auto">
      <Title order={2} size="h3">
        {title}
      </Title>
      <Text size="xs" c="dimmed" mb="sm">
        {note}
      </Text>
      {empty ? (
        <Text size="sm" c="dimmed" ta="center" my="auto" py="md">
          {empty}
        </Text>
      ) : (
        children
      )}
    </Card>
  );
}

const MOST_RANKED = 6;

/** The largest few, as bars. The rest are in the export. */
function Ranking({ rows, colour }: { rows: [label: string, count: number][]; colour: string }): ReactNode {
  const { t } = useTranslation('reports');
  const { number } = useFormat();
  const rest = rows.slice(MOST_RANKED).reduce((sum, [, count]) => sum + count, 0);
  const shown = rest > 0 ? [...rows.slice(0, MOST_RANKED), [t('others'), rest] as const] : rows;
  const largest = Math.max(...shown.map(([, count]) => count));
  return (
    <Stack gap="xs">
      {shown.map(([label, count], at) => (
        <Box key={at}>
          <Group justify="space-between" wrap="nowrap" mb={2}>
            <Text size="sm">{label}</Text>
            <Text size="sm" fw={600}>
              {number(count)}
            </Text>
          </Group>
          <Progress value={(count * 100) / largest} color={colour} size="sm" aria-hidden />
        </Box>
      ))}
    </Stack>
  );
}
