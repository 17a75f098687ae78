import { Badge, Button, Card, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../ui/client.ts';
import { confirm } from '../../ui/confirm.ts';
import { useFormat } from '../../ui/format.ts';
import { useAction } from '../../ui/queries.ts';
import type { WaitlistEntry } from '../../ui/shapes.ts';

export function EntryCard({ entry }: { entry: WaitlistEntry }): ReactNode {
  const { t } = useTranslation('visitor');
  const format = useFormat();
  const { service, location, from, to, position } = entry;
  const zone = location?.timeZone;
  const leave = useAction(() => api.post('/waitlist/{id}/leave', { id: entry.id }), { done: t('waitlist.left') });
  const bounds = [
    from && t('waitlist.notBefore', { when: format.dateTime(from, zone) }),
    to && t('waitlist.before', { when: format.dateTime(to, zone) }),
  ].filter(Boolean);

  async function askToLeave(): Promise<void> {
    const question = { title: t('waitlist.leaveTitle'), message: t('waitlist.leaveHint'), keep: t('waitlist.stay') };
    if (await confirm({ ...question, action: t('waitlist.leave'), danger: true })) leave.mutate();
  }

  return (
    <Card padding="md">
      <Group justify="space-between" gap="sm">
        <Stack gap={2} flex="1 1 14rem" align="flex-start">
          <Text fw={700}>{service.name}</Text>
          {entry.attendeeIds.some((id) => id !== entry.personId) && (
            <Text size="sm">
              {t(entry.attendees.length > 1 ? 'waitlist.together' : 'waitlist.forOne', {
                names: entry.attendees.map(({ name }) => name).join(', '),
              })}
            </Text>
          )}
          <Text size="sm">
            {location?.name ?? t('waitlist.anyPlace')} ·{' '}
            {bounds.length > 0 ? `${bounds.join(' ')} (${format.zone(zone, (from ?? to)!)})` : t('waitlist.anyTime')}
          </Text>
          {entry.replacesBookingId && (
            <Text size="sm" c="dimmed">
              {t('waitlist.willMove')}
            </Text>
          )}
          {entry.displaced && (
            <Text size="sm" c="dimmed">
              {t('waitlist.displaced')}
            </Text>
          )}
          <Badge size="lg" mt={4}>
            {t('waitlist.position', { position })}
          </Badge>
        </Stack>
        <Button variant="default" loading={leave.isPending} onClick={() => void askToLeave()}>
          {t('waitlist.leave')}
        </Button>
      </Group>
    </Card>
  );
}
