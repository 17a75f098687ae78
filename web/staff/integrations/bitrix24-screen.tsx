import { Alert, Badge, Button, Card, Code, Divider, Group, Stack, Text, Title } from '@mantine/core';
import { IconBuildingCommunity } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Wire } from '../../../src/contract/common.ts';
import type { Bitrix24Status, Sync, SyncMode, SyncNotes } from '../../../src/contract/integrations.ts';
import { api } from '../../ui/client.ts';
import { confirm } from '../../ui/confirm.ts';
import { browserZone, useFormat } from '../../ui/format.ts';
import { PageHeader } from '../../ui/page-header.tsx';
import { useAction } from '../../ui/queries.ts';
import { useGet } from '../../ui/reads.ts';
import { Empty, Loaded } from '../../ui/states.tsx';
import { EmptiedRules } from '../../ui/emptied-rules.tsx';
import { CopyField } from '../../ui/copy-field.tsx';
import { FactsList } from '../../ui/facts-list.tsx';

type PortalStatus = Wire<typeof Bitrix24Status>;

const COLOURS = { running: 'blue', done: 'green', held_back: 'orange', failed: 'red' };

export default function Bitrix24Screen(): ReactNode {
  const { t } = useTranslation('integrations');
  const status = useGet('/bitrix24', {}, { refetchInterval: 2000 });
  const sync = useAction((mode: SyncMode) => api.post('/bitrix24/syncs', { body: { mode } }));
  const busy = sync.isPending || status.data?.syncs[0]?.state === 'running';
  const off = (
    <Card>
      <Empty icon={IconBuildingCommunity} title={t('portal.off')} hint={t('portal.offHint')}>
        <Code className="typed" p="sm">
          BITRIX24_WEBHOOK_URL=https://PORTAL/rest/USER/SECRET/
        </Code>
      </Empty>
    </Card>
  );
  return (
    <>
      <PageHeader title={t('portal.title')} description={t('portal.hint')}>
        {status.data?.portal && (
          <>
            <Button variant="default" disabled={busy} onClick={() => sync.mutate('preview')}>
              {t('portal.preview')}
            </Button>
            <Button disabled={busy} onClick={() => sync.mutate('apply')}>
              {t('portal.sync')}
            </Button>
          </>
        )}
      </PageHeader>
      <Loaded query={status}>
        {(data) => (data.portal ? <Connected status={data} onForce={() => sync.mutate('force')} /> : off)}
      </Loaded>
    </>
  );
}

function Connected({ status, onForce }: { status: PortalStatus; onForce: () => void }): ReactNode {
  const { t } = useTranslation('integrations');
  const { portal, linkedPeople, syncCron, signIn, notifications, callbackUrl, syncs } = status;
  const { state, counts } = syncs[0] ?? {};
  async function deactivate(): Promise<void> {
    const question = { title: t('portal.heldBack', { count: counts?.removed }), message: t('portal.forceWarning') };
    if (await confirm({ ...question, action: t('portal.force'), danger: true })) onForce();
  }
  return (
    <Stack>
      {state === 'held_back' && (
        <Alert color="orange" title={t('portal.heldBack', { count: counts?.removed })}>
          <Text size="sm">{t('portal.heldBackHint')}</Text>
          <Button variant="default" size="sm" mt="xs" onClick={() => void deactivate()}>
            {t('portal.force')}
          </Button>
        </Alert>
      )}
      {counts && counts.unmatched > 0 && (
        <Alert color="orange" title={t('portal.unmatched', { count: counts.unmatched })}>
          {t('portal.unmatchedHint')}
        </Alert>
      )}
      <Card>
        <Stack>
          <FactsList
            facts={[
              [t('portal.address'), portal],
              [t('portal.linked'), linkedPeople],
              [t('portal.schedule'), syncCron ?? t('portal.byHand')],
              [t('portal.signIn'), t(signIn ? 'yes' : 'no')],
              [t('portal.notifications'), t(notifications ? 'yes' : 'no')],
            ]}
          />
          <CopyField label={t('portal.callback')} value={callbackUrl} />
        </Stack>
      </Card>
      <Card>
        <Title order={2} size="h4" mb="xs">
          {t('portal.history')}
        </Title>
        {syncs.length === 0 && <Text c="dimmed">{t('portal.noSyncs')}</Text>}
        {syncs.map((sync) => (
          <SyncRow key={sync.id} sync={sync} />
        ))}
      </Card>
    </Stack>
  );
}

function SyncRow({ sync: { startedAt, mode, state, counts, error } }: { sync: Wire<typeof Sync> }): ReactNode {
  const { t, i18n } = useTranslation('integrations');
  const format = useFormat();
  const previewed = mode === 'preview' && state === 'done';
  return (
    <>
      <Divider />
      <Group gap="sm" py="xs">
        <Text fw={600}>{format.dateTime(startedAt, browserZone)}</Text>
        <Badge color={previewed ? 'gray' : COLOURS[state]}>{t(`portal.states.${previewed ? 'preview' : state}`)}</Badge>
        <Text size="sm" c="dimmed">
          {counts && t('portal.counts', counts)}
          {error &&
            t('portal.failed', { cause: i18n.exists(`integrations:answers.${error}`) ? t(`answers.${error}`) : error })}
        </Text>
      </Group>
      {counts && <SyncRemarks {...counts} />}
    </>
  );
}

function SyncRemarks(notes: SyncNotes): ReactNode {
  const { t } = useTranslation('integrations');
  return (
    <>
      {(['returned', 'renamed', 'leaverBookings', 'otherNames', 'erased'] as const).map(
        (note) =>
          notes[note] && (
            <Text key={note} size="sm" pb="xs">
              {t(`portal.notes.${note}`, { number: notes[note] })}
            </Text>
          ),
      )}
      <EmptiedRules rules={notes.emptiedRules} />
    </>
  );
}
