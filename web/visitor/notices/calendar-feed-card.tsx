import { Button, Card, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../ui/client.ts';
import { confirm } from '../../ui/confirm.ts';
import { browserZone, useFormat } from '../../ui/format.ts';
import { useAction } from '../../ui/queries.ts';
import { useGet } from '../../ui/reads.ts';
import { useMe } from '../../ui/session.ts';
import { CodeDisplay } from '../../ui/code-display.tsx';

const FEED = '/me/calendar-feed';

export function CalendarFeedCard(): ReactNode {
  const { t } = useTranslation('notices');
  const format = useFormat();
  const kiosk = useMe()?.kiosk;
  const feed = useGet('/me/calendar-feed').data;
  const open = useAction(() => api.post('/me/calendar-feed'), { refreshes: FEED });
  const revoke = useAction(() => api.delete('/me/calendar-feed'), {
    refreshes: FEED,
    done: t('feed.revoked'),
    onSuccess: open.reset,
  });
  if (!feed) return null;

  async function afterAsking(action: 'replace' | 'revoke', change: () => void): Promise<void> {
    if (
      await confirm({ title: t('feed.title'), message: t('feed.warning'), action: t(`feed.${action}`), danger: true })
    )
      change();
  }
  return (
    <Card mt="xl">
      <Stack gap="sm">
        <Title order={2} size="h4">
          {t('feed.title')}
        </Title>
        <Text c="dimmed">{t(kiosk ? 'feed.notOnKiosk' : 'feed.hint')}</Text>
        {open.data ? (
          <>
            <CodeDisplay code={open.data.url} size="sm" />
            <Text size="sm">{t('feed.shownOnce')}</Text>
          </>
        ) : (
          feed.createdAt && <Text>{t('feed.since', { date: format.date(feed.createdAt, browserZone) })}</Text>
        )}
        <Group gap="xs">
          {open.data && (
            <Button component="a" href={open.data.url.replace(/^https?/, 'webcal')}>
              {t('feed.subscribe')}
            </Button>
          )}
          {!open.data && !kiosk && (
            <Button
              variant="default"
              loading={open.isPending}
              onClick={() => (feed.createdAt ? void afterAsking('replace', open.mutate) : open.mutate())}
            >
              {t(feed.createdAt ? 'feed.replace' : 'feed.open')}
            </Button>
          )}
          {feed.createdAt && (
            <Button
              variant="subtle"
              color="red"
              loading={revoke.isPending}
              onClick={() => void afterAsking('revoke', revoke.mutate)}
            >
              {t('feed.revoke')}
            </Button>
          )}
        </Group>
      </Stack>
    </Card>
  );
}
