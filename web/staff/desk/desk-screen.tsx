import { Alert, Checkbox, Group, SegmentedControl, SimpleGrid, Stack } from '@mantine/core';
import { useInterval, useThrottledCallback } from '@mantine/hooks';
import { IconAlertTriangle, IconCircleCheck, IconSearch } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useGet, usePages } from '../../ui/reads.ts';
import { SearchField } from '../../ui/search-field.tsx';
import { BookingPanel } from '../../ui/booking/booking-panel.tsx';
import { useLive } from '../../ui/live.ts';
import { useSearch } from '../../ui/navigation.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { More } from '../../ui/paging.tsx';
import { refresh } from '../../ui/queries.ts';
import { Empty, Loaded } from '../../ui/states.tsx';
import { isUntrusted, REREAD_MS, useSources } from './desk-data.ts';
import { SourceStatus } from './source-status.tsx';
import { TaskCard } from './task-card.tsx';
import { TaskDrawer } from './task-drawer.tsx';

const VIEWS = {
  now: { state: 'open', due: 'now', sort: 'urgency' },
  later: { state: 'open', due: 'later', sort: 'urgency' },
  closed: { state: 'closed', sort: 'closed' },
} as const;
type View = keyof typeof VIEWS;

export default function DeskScreen(): ReactNode {
  const { t } = useTranslation('desk');
  const [address, setAddress] = useSearch();
  const view = (Object.keys(VIEWS) as View[]).find((name) => name === address.view) ?? 'now';
  const [search, setSearch] = useState('');
  const [bookingId, setBookingId] = useState<string | null>(null);

  const tasks = usePages('/tasks', { query: { ...VIEWS[view], mine: address.mine, search } });
  const summary = useGet('/desk').data;
  const sources = useSources();
  const reread = useThrottledCallback(() => Promise.all(['/tasks', '/desk', '/hold-sources'].map(refresh)), 1000);
  useLive('/desk/live', {}, reread, reread);
  useInterval(reread, REREAD_MS, { autoInvoke: true });

  const behind = summary?.following === false || tasks.isError || sources.isError;
  const doubtful = behind || sources.data?.some((source) => isUntrusted(source) || source.health === 'waiting');
  let empty = <Empty icon={IconCircleCheck} title={t(`empty.${view}`)} hint={view === 'now' && t('empty.hint')} />;
  if (doubtful && view === 'now') {
    empty = <Empty icon={IconAlertTriangle} color="red" title={t('empty.doubtful')} hint={t('empty.doubtfulHint')} />;
  } else if (search || address.mine) empty = <Empty icon={IconSearch} title={t('nothingFound')} />;

  return (
    <>
      <PageHeader title={t('title')} />
      <Stack>
        {behind && (
          <Alert color="red" icon={<IconAlertTriangle aria-hidden />} title={t('behind')}>
            {t('behindHint')}
          </Alert>
        )}
        {sources.data?.map((source) => (
          <SourceStatus key={source.id} source={source} />
        ))}
        <Group gap="sm">
          <SegmentedControl
            aria-label={t('title')}
            flex="1 1 20rem"
            value={view}
            onChange={(chosen) => setAddress({ view: chosen })}
            data={(Object.keys(VIEWS) as View[]).map((name) => ({
              value: name,
              label: name === 'closed' || !summary ? t(`views.${name}`) : `${t(`views.${name}`)} · ${summary[name]}`,
            }))}
          />
          <SearchField flex="2 1 11rem" placeholder={t('searchHint')} onSearch={setSearch} />
          <Checkbox
            label={t('onlyMine')}
            checked={Boolean(address.mine)}
            onChange={({ currentTarget }) => setAddress({ mine: currentTarget.checked || null })}
          />
        </Group>
        <Loaded query={tasks} empty={empty}>
          {(items) => (
            <SimpleGrid cols={{ base: 1, md: 2 }}>
              {items.map((task) => (
                <TaskCard key={task.id} task={task} onOpen={() => setAddress({ task: task.id })} />
              ))}
            </SimpleGrid>
          )}
        </Loaded>
        <More of={tasks} />
      </Stack>
      {address.task && !bookingId && (
        <TaskDrawer id={address.task} onClose={() => setAddress({ task: null })} onOpenBooking={setBookingId} />
      )}
      <BookingPanel bookingId={bookingId} onClose={() => setBookingId(null)} />
    </>
  );
}
