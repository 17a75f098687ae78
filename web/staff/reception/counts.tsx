import { Card, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useGet } from '../../ui/reads.ts';

const COLOURS = {
  visits: undefined,
  arrived: 'green',
  noShow: 'red',
  unmarked: undefined,
  reserved: 'orange',
  skipped: 'blue',
};

export function Counts({ locationId, date }: { locationId: string; date: string }): ReactNode {
  const { t } = useTranslation('reception');
  const counts = useGet('/locations/{id}/reception/counts', { id: locationId, query: { date } }).data;
  const names = (Object.keys(COLOURS) as (keyof typeof COLOURS)[]).filter(
    (name) => (name !== 'reserved' && name !== 'skipped') || counts?.[name],
  );
  return (
    <Card padding="sm">
      <SimpleGrid cols={{ base: names.length > 4 ? 3 : 4, sm: names.length }} spacing="xs" ta="center">
        {names.map((name) => (
          <div key={name} role="group" aria-label={t(`counts.${name}`)}>
            <Text fz={26} lh={1.2} fw={700} c={COLOURS[name]} className="figures">
              {counts?.[name] ?? '–'}
            </Text>
            <Text size="xs" c="dimmed">
              {t(`counts.${name}`)}
            </Text>
          </div>
        ))}
      </SimpleGrid>
    </Card>
  );
}
