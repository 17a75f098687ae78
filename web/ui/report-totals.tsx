import { Card, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFormat } from './format.ts';
import { fillOf, type ShownReport } from './use-report.ts';

export function Totals({ totals }: Pick<ShownReport, 'totals'>): ReactNode {
  const { t } = useTranslation('reports');
  const { number } = useFormat();
  const { visits, people, places, reserved, arrived, noShow, waiting } = totals;
  const tiles = {
    fill: [
      `${fillOf(totals)}%`,
      t('totals.ofPlaces', { taken: number(visits + reserved), places: number(places), count: places }),
    ],
    visits: [
      number(visits),
      reserved > 0 ? t('totals.andReserved', { number: number(reserved) }) : t('totals.confirmed'),
    ],
    people: [number(people), t('totals.eachOnce')],
    arrived: [number(arrived), t('totals.noShow', { number: number(noShow) })],
    waiting: [number(waiting), t('totals.inQueue')],
  };
  return (
    <SimpleGrid cols={{ base: 2, sm: 3, lg: 5 }} spacing="sm">
      {Object.entries(tiles).map(([name, [value, note]]) => (
        <Card key={name} padding="md" role="group" aria-label={t(`figures.${name}`)}>
          <Text size="sm" fw={600}>
            {t(`figures.${name}`)}
          </Text>
          <Text fz={30} fw={700} lh={1.3} className="figures">
            {value}
          </Text>
          <Text size="xs" c="dimmed">
            {note}
          </Text>
        </Card>
      ))}
    </SimpleGrid>
  );
}
