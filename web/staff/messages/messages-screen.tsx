import { Alert, Button, Card, Chip, Group, Stack } from '@mantine/core';
import { IconMessage, IconPencil } from '@tabler/icons-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { PageHeader } from '../../ui/page-header.tsx';
import { More } from '../../ui/paging.tsx';
import { useGet, usePages } from '../../ui/reads.ts';
import { SearchField } from '../../ui/search-field.tsx';
import { Empty, Loaded } from '../../ui/states.tsx';
import { useStaffEvent } from '../../ui/staff-event.ts';
import { NoticeList, STATE_COLOURS } from './notice-list.tsx';
import { OutageAlert } from './outage-alert.tsx';
import { TestMailButton } from './test-mail.tsx';
import { WriteDialog } from './write-dialog.tsx';

export default function MessagesScreen(): ReactNode {
  const { t } = useTranslation('messages');
  const event = useStaffEvent();
  const [writing, setWriting] = useState(false);
  const [state, setState] = useState<keyof typeof STATE_COLOURS | ''>('');
  const [search, setSearch] = useState('');
  const summary = useGet('/events/{id}/notices/summary', { id: event.id }, { refetchInterval: 4000 }).data;
  const notices = usePages('/events/{id}/notices', { id: event.id, query: { state: state || null, search } });
  const { refetch } = notices;
  useEffect(() => void refetch({ cancelRefetch: false }), [summary, refetch]);

  const channels = summary?.channels ?? [];
  const mailIsSetUp = channels.some(({ name }) => name === 'mail');
  const empty =
    state || search ? (
      <Empty title={t('nothingFound')} />
    ) : (
      <Empty icon={IconMessage} title={t('none')} hint={t('noneHint')} />
    );
  return (
    <>
      <PageHeader title={t('title')} description={t('hint')}>
        {mailIsSetUp && <TestMailButton />}
        <Button leftSection={<IconPencil size={18} aria-hidden />} onClick={() => setWriting(true)}>
          {t('write.open')}
        </Button>
      </PageHeader>
      <Stack>
        {summary && !mailIsSetUp && <Alert title={t('mail.off')}>{t('mail.offHint')}</Alert>}
        {channels.map((channel) => (
          <OutageAlert key={channel.name} {...channel} />
        ))}
        <Card>
          <Group gap="xs" mb="md">
            <SearchField
              aria-label={t('searchByName')}
              placeholder={t('searchByName')}
              flex="1 1 12rem"
              onSearch={setSearch}
            />
            {summary && channels.length > 0 && (
              <Chip.Group multiple={false} value={state} onChange={setState}>
                <Chip value="">{t('all')}</Chip>
                {(Object.keys(STATE_COLOURS) as (keyof typeof STATE_COLOURS)[])
                  .filter((name) => summary.counts[name] || name === state)
                  .map((name) => (
                    <Chip key={name} value={name}>
                      {t(`states.${name}`)} · {summary.counts[name]}
                    </Chip>
                  ))}
              </Chip.Group>
            )}
          </Group>
          <Loaded query={notices} empty={empty}>
            {(items) => <NoticeList notices={items} mayResend={channels.length > 0} />}
          </Loaded>
          <More of={notices} />
        </Card>
      </Stack>
      {writing && <WriteDialog eventId={event.id} onClose={() => setWriting(false)} />}
    </>
  );
}
