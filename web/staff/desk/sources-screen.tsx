import { Button, Card, Group, Stack, Text, Title } from '@mantine/core';
import { IconPlus, IconRefreshDot } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../ui/client.ts';
import { confirm } from '../../ui/confirm.ts';
import { useFormat } from '../../ui/format.ts';
import { useLive } from '../../ui/live.ts';
import { PageHeader } from '../../ui/page-header.tsx';
import { refresh, useAction } from '../../ui/queries.ts';
import { Empty, Loaded } from '../../ui/states.tsx';
import { type Source, useSources } from './desk-data.ts';
import { SourceDialog } from './source-dialog.tsx';
import { SourceStatus } from './source-status.tsx';

export default function SourcesScreen(): ReactNode {
  const { t } = useTranslation('desk');
  const sources = useSources();
  const [editing, setEditing] = useState<Source | 'new' | null>(null);
  useLive('/desk/live', {}, () => refresh('/hold-sources'));
  return (
    <>
      <PageHeader title={t('sources.title')} description={t('sources.description')}>
        <Button leftSection={<IconPlus size={18} aria-hidden />} onClick={() => setEditing('new')}>
          {t('sources.add')}
        </Button>
      </PageHeader>
      <Loaded
        query={sources}
        empty={
          <Card>
            <Empty icon={IconRefreshDot} title={t('sources.empty')} hint={t('sources.emptyHint')} />
          </Card>
        }
      >
        {(items) => (
          <Stack>
            {items.map((source) => (
              <SourceCard key={source.id} source={source} onEdit={() => setEditing(source)} />
            ))}
          </Stack>
        )}
      </Loaded>
      {editing && <SourceDialog source={editing === 'new' ? undefined : editing} onClose={() => setEditing(null)} />}
    </>
  );
}

function SourceCard({ source, onEdit }: { source: Source; onEdit: () => void }): ReactNode {
  const { t } = useTranslation('desk');
  const format = useFormat();
  const pause = useAction(() => api.patch('/hold-sources/{id}', { id: source.id, body: { paused: !source.paused } }));
  const remove = useAction(() => api.delete('/hold-sources/{id}', { id: source.id }));
  async function askToRemove(): Promise<void> {
    const title = t('sources.deleteQuestion', { name: source.name });
    if (await confirm({ title, message: t('sources.deleteHint'), action: t('delete'), danger: true })) remove.mutate();
  }
  const figures = [
    source.lastRows !== null && t('sources.rows', { count: source.lastRows }),
    !source.paused && t('sources.next', { time: format.dateTime(source.nextPollAt, source.timeZone) }),
  ];
  return (
    <Card>
      <Stack gap="sm" style={{ overflowWrap: 'anywhere' }}>
        <div>
          <Title order={2} size="h4">
            {source.name}
          </Title>
          <Text size="sm" c="dimmed">
            {source.url}
          </Text>
          <Text size="sm">{figures.filter(Boolean).join(' · ')}</Text>
        </div>
        <SourceStatus source={source} />
        <Group gap="xs">
          <Button variant="default" onClick={onEdit}>
            {t('edit')}
          </Button>
          <Button variant="default" loading={pause.isPending} onClick={() => pause.mutate()}>
            {t(source.paused ? 'sources.resume' : 'sources.pause')}
          </Button>
          {source.paused && (
            <Button variant="subtle" color="red" onClick={() => void askToRemove()}>
              {t('delete')}
            </Button>
          )}
        </Group>
      </Stack>
    </Card>
  );
}
