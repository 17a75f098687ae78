import { Anchor, Box, Button, Card, Group, Title } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { DataTable } from '../../ui/data-table.tsx';
import { useAll, useGet } from '../../ui/reads.ts';

const SHOWN_AT_FIRST = 6;

interface UnmetDemandProps {
  eventId: string;
  onChoose: (filter: { serviceId: string; locationId: string | null }) => void;
}

/** Where more slots are needed, the longest queue first. */
export function UnmetDemand({ eventId, onChoose }: UnmetDemandProps): ReactNode {
  const { t } = useTranslation('waitlist');
  const demand = useAll('/events/{id}/waitlist/demand', { id: eventId }).data;
  const catalogue = useGet('/events/{id}/page', { id: eventId }).data;
  const [whole, setWhole] = useState(false);
  if (!demand?.length || !catalogue) return null;
  const names = new Map([...catalogue.services, ...catalogue.locations].map(({ id, name }) => [id, name]));
  const longest = Math.max(...demand.map(({ waiting }) => waiting));
  return (
    <Card>
      <Title order={2}>{t('demand')}</Title>
      <DataTable
        layout="fixed"
        rows={demand.slice(0, whole ? undefined : SHOWN_AT_FIRST)}
        rowKey={({ serviceId, locationId }) => `${serviceId} ${locationId}`}
        columns={[
          {
            heading: t('service'),
            cell: ({ serviceId, locationId }) => (
              <Anchor
                component="button"
                size="sm"
                ta="left"
                underline="hover"
                onClick={() => onChoose({ serviceId, locationId })}
              >
                {names.get(serviceId) ?? t('service')}
              </Anchor>
            ),
          },
          { heading: t('location'), cell: ({ locationId }) => (locationId ? names.get(locationId) : t('anyLocation')) },
          {
            heading: t('waiting'),
            w: '28%',
            cell: ({ waiting }) => (
              <Group gap="xs" wrap="nowrap">
                <Box h={8} bdrs={4} bg="orange" miw={4} w={`${(waiting / longest) * 70}%`} />
                <b>{waiting}</b>
              </Group>
            ),
          },
        ]}
      />
      {!whole && demand.length > SHOWN_AT_FIRST && (
        <Button variant="subtle" mt="xs" onClick={() => setWhole(true)}>
          {t('showMore')}
        </Button>
      )}
    </Card>
  );
}
