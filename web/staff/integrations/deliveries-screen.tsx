import { Badge, Box, Button, Card, Chip, Divider, Group, Text } from '@mantine/core';
import { type ReactNode, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Wire } from '../../../src/contract/common.ts';
import type { WebhookDelivery } from '../../../src/contract/integrations.ts';
import { api } from '../../ui/client.ts';
import { browserZone, useFormat } from '../../ui/format.ts';
import { usePathParam } from '../../ui/navigation.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { More } from '../../ui/paging.tsx';
import { useAction } from '../../ui/queries.ts';
import { useGet, usePages } from '../../ui/reads.ts';
import { Empty, Loaded } from '../../ui/states.tsx';

type Delivery = Wire<typeof WebhookDelivery>;

const COLOURS = { queued: 'blue', delivered: 'green', failed: 'red' };

export default function DeliveriesScreen(): ReactNode {
  const { t } = useTranslation('integrations');
  const id = usePathParam('id');
  const [state, setState] = useState<Delivery['state'] | ''>('');
  const { data: webhook, dataUpdatedAt } = useGet('/webhooks/{id}', { id }, { refetchInterval: 4000 });
  const log = usePages('/webhooks/{id}/deliveries', { id, query: { state: state || null } });
  const { refetch } = log;
  useEffect(() => void refetch({ cancelRefetch: false }), [dataUpdatedAt, refetch]);
  const resend = useAction((deliveryId?: string) => api.post('/webhooks/{id}/resend', { id, body: { deliveryId } }), {
    done: t('deliveries.resent'),
  });
  return (
    <>
      <PageHeader
        title={t('deliveries.title')}
        description={<span className="typed">{webhook?.url}</span>}
        back={{ to: '/staff/webhooks', label: t('webhooks.title') }}
      >
        {webhook && webhook.failed > 0 && (
          <Button onClick={() => resend.mutate(undefined)}>{t('deliveries.resendFailed')}</Button>
        )}
      </PageHeader>
      <Card>
        <Group gap="xs" mb="md">
          <Chip.Group multiple={false} value={state} onChange={setState}>
            {['', ...Object.keys(COLOURS)].map((name) => (
              <Chip key={name} value={name}>
                {t(name ? `deliveries.${name}` : 'all')}
              </Chip>
            ))}
          </Chip.Group>
        </Group>
        <Loaded query={log} empty={<Empty title={t('deliveries.none')} hint={t('deliveries.noneHint')} />}>
          {(items) =>
            items.map((delivery) => (
              <DeliveryRow key={delivery.id} delivery={delivery} onResend={() => resend.mutate(delivery.id)} />
            ))
          }
        </Loaded>
        <More of={log} />
      </Card>
    </>
  );
}

function DeliveryRow({ delivery, onResend }: { delivery: Delivery; onResend: () => void }): ReactNode {
  const { t } = useTranslation('integrations');
  const format = useFormat();
  const { id, type, timestamp, state, attempts, result, nextAttemptAt } = delivery;
  const story = [
    result && (/^\d+$/.test(result) ? `HTTP ${result}` : t(`answers.${result}`)),
    attempts > 1 && t('deliveries.attempts', { count: attempts }),
    attempts > 0 && nextAttemptAt && t('deliveries.next', { at: format.dateTime(nextAttemptAt, browserZone) }),
  ];
  return (
    <>
      <Divider />
      <Group gap="xs" py="xs" align="flex-start">
        <Box flex="2 1 18rem">
          <Text fw={600}>{type}</Text>
          <Text size="sm" c="dimmed">
            {format.dateTime(timestamp, browserZone)} · {id}
          </Text>
        </Box>
        <Box flex="1 1 10rem">
          <Badge color={COLOURS[state]}>{t(`deliveries.${state}`)}</Badge>
          <Text size="sm" c="dimmed">
            {story.filter(Boolean).join(' · ')}
          </Text>
        </Box>
        <Button variant="subtle" size="compact-sm" onClick={onResend}>
          {t('deliveries.resend')}
        </Button>
      </Group>
    </>
  );
}
