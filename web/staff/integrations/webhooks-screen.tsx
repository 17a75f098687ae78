import { Badge, Button, Card, Group, Stack, Switch, Text } from '@mantine/core';
import { IconPlus, IconWebhook } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../ui/client.ts';
import { browserZone, useFormat } from '../../ui/format.ts';
import { Link } from '../../ui/navigation.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { useAction } from '../../ui/queries.ts';
import { useAll, useGet } from '../../ui/reads.ts';
import { Empty, Loaded } from '../../ui/states.tsx';
import { RemoveButton } from '../../ui/row-action.tsx';
import { type Endpoint, WebhookDialog } from './webhook-dialog.tsx';

export default function WebhooksScreen(): ReactNode {
  const { t } = useTranslation('integrations');
  const webhooks = useAll('/webhooks', {}, { refetchInterval: 5000 });
  const [editing, setEditing] = useState<{ webhook?: Endpoint }>();
  const empty = (
    <Card>
      <Empty icon={IconWebhook} title={t('webhooks.none')} hint={t('webhooks.noneHint')} />
    </Card>
  );
  return (
    <>
      <PageHeader title={t('webhooks.title')} description={t('webhooks.hint')}>
        <Button leftSection={<IconPlus size={18} aria-hidden />} onClick={() => setEditing({})}>
          {t('webhooks.add')}
        </Button>
      </PageHeader>
      <Loaded query={webhooks} empty={empty}>
        {(items) => (
          <Stack>
            {items.map((webhook) => (
              <WebhookCard key={webhook.id} webhook={webhook} onEdit={() => setEditing({ webhook })} />
            ))}
          </Stack>
        )}
      </Loaded>
      {editing && <WebhookDialog {...editing} onClose={() => setEditing(undefined)} />}
    </>
  );
}

function WebhookCard({ webhook, onEdit }: { webhook: Endpoint; onEdit: () => void }): ReactNode {
  const { t } = useTranslation('integrations');
  const format = useFormat();
  const { id, url, types, eventId, active, failingSince, queued, failed } = webhook;
  const event = useGet('/events/{id}', eventId ? { id: eventId } : null).data;
  const toggle = useAction(() => api.patch('/webhooks/{id}', { id, body: { active: !active } }));
  return (
    <Card>
      <Text fw={600} className="typed">
        {url}
      </Text>
      <Text size="sm" c="dimmed">
        {eventId ? event?.title : t('webhooks.everyEvent')} · {types.join(', ') || t('webhooks.everyType')}
      </Text>
      <Group gap="xs" mt="sm">
        <Switch label={t(active ? 'on' : 'off')} checked={active} onChange={() => toggle.mutate()} />
        {failingSince && (
          <Badge color="red">{t('webhooks.failingSince', { since: format.dateTime(failingSince, browserZone) })}</Badge>
        )}
        {queued > 0 && <Badge color="blue">{`${t('deliveries.queued')}: ${queued}`}</Badge>}
        {failed > 0 && <Badge color="red">{`${t('deliveries.failed')}: ${failed}`}</Badge>}
        <Group gap={6} ml="auto" wrap="nowrap">
          <Button component={Link} to={`/staff/webhooks/${id}`} variant="default" size="sm" px="sm">
            {t('deliveries.title')}
          </Button>
          <Button variant="default" size="sm" px="sm" onClick={onEdit}>
            {t('edit')}
          </Button>
          <RemoveButton
            onRemove={() => api.delete('/webhooks/{id}', { id })}
            name={url}
            action={t('delete')}
            warning={t('webhooks.deleteWarning')}
          />
        </Group>
      </Group>
    </Card>
  );
}
