import { Badge, Button, Card, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../ui/client.ts';
import { browserZone, useFormat } from '../../ui/format.ts';
import { useAction } from '../../ui/queries.ts';
import { useAll } from '../../ui/reads.ts';
import { Loaded } from '../../ui/states.tsx';

export function SessionsCard(): ReactNode {
  const { t } = useTranslation('account');
  const format = useFormat();
  const sessions = useAll('/me/sessions');
  const endOthers = useAction(() => api.post('/sessions/sign-out-others'), { done: t('othersEnded') });
  return (
    <Card>
      <Title order={2} mb="sm">
        {t('sessions')}
      </Title>
      <Loaded query={sessions}>
        {(items) => (
          <Stack gap="sm">
            {items.map(({ method, createdAt, current, kiosk }, place) => (
              <Group key={place} gap="xs">
                <Text>{t(`methods.${method}`, { when: format.dateTime(createdAt, browserZone) })}</Text>
                {current && <Badge>{t('thisDevice')}</Badge>}
                {kiosk && <Badge color="gray">{t('sharedComputer')}</Badge>}
              </Group>
            ))}
            {items.length > 1 && (
              <Button variant="default" size="md" loading={endOthers.isPending} onClick={() => endOthers.mutate()}>
                {t('endOthers')}
              </Button>
            )}
          </Stack>
        )}
      </Loaded>
    </Card>
  );
}
