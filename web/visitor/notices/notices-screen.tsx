import { Stack } from '@mantine/core';
import { IconBell } from '@tabler/icons-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../ui/client.ts';
import { newKey } from '../../ui/intentions.ts';
import { currentLanguage } from '../../ui/language.ts';
import { PageHeader } from '../../ui/page-header.tsx';
import { More } from '../../ui/paging.tsx';
import { refresh } from '../../ui/queries.ts';
import { usePages } from '../../ui/reads.ts';
import { Empty, Loaded } from '../../ui/states.tsx';
import { CalendarFeedCard } from './calendar-feed-card.tsx';
import { type Notice, NoticeCard } from './notice-card.tsx';

export default function NoticesScreen(): ReactNode {
  const { t } = useTranslation('notices');
  const notices = usePages('/me/notices', { query: { language: currentLanguage(), limit: 10 } });
  const fresh = useMarkingRead(notices.data ?? []);
  return (
    <>
      <PageHeader title={t('title')} />
      <Loaded query={notices} empty={<Empty icon={IconBell} title={t('none')} hint={t('noneHint')} />}>
        {(items) => (
          <Stack gap="sm">
            {items.map((notice) => (
              <NoticeCard key={notice.id} notice={notice} fresh={fresh.has(notice.id)} />
            ))}
          </Stack>
        )}
      </Loaded>
      <More of={notices} />
      <CalendarFeedCard />
    </>
  );
}

/** Marks what is shown as read. Returns the ids that came unread, which keep their mark until the page is left. */
function useMarkingRead(notices: Notice[]): ReadonlySet<string> {
  const [fresh, setFresh] = useState<ReadonlySet<string>>(new Set());
  const arrived = notices.filter(({ id, read }) => !read && !fresh.has(id));
  if (arrived.length > 0) setFresh(new Set([...fresh, ...arrived.map(({ id }) => id)]));

  const upTo = notices[0]?.id;
  useEffect(() => {
    if (!upTo) return;
    // If this fails the mark just stays until the next visit.
    api.post('/me/notices/read', { body: { upTo }, key: newKey() }).then(
      () => refresh('/me/notices/unread'),
      () => undefined,
    );
  }, [upTo]);
  return fresh;
}
