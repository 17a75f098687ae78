import { Button, Card, Group, Stack, Text } from '@mantine/core';
import { IconPlus, IconUsers } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Dependant } from '../../../src/contract/dependants.ts';
import { problemOf } from '../../ui/api.ts';
import { api } from '../../ui/client.ts';
import { confirm } from '../../ui/confirm.ts';
import { DependantEditor } from '../../ui/family/dependant-editor.tsx';
import { useDependants } from '../../ui/family/dependants.ts';
import { useFormat } from '../../ui/format.ts';
import { PageHeader } from '../../ui/page-header.tsx';
import { showProblem } from '../../ui/problems.ts';
import { useAction } from '../../ui/queries.ts';
import { Empty, Loaded } from '../../ui/states.tsx';
import { toast } from '../../ui/toast.ts';

export default function FamilyScreen(): ReactNode {
  const { t } = useTranslation(['family', 'account']);
  const dependants = useDependants();
  const [adding, setAdding] = useState(false);
  return (
    <>
      <PageHeader title={t('title')} description={t('about')} back={{ to: '/account', label: t('account:title') }} />
      <Stack gap="sm">
        <Loaded query={dependants} empty={!adding && <Empty icon={IconUsers} title={t('none')} hint={t('noneHint')} />}>
          {(all) => all.map((dependant) => <Member key={dependant.id} dependant={dependant} />)}
        </Loaded>
        {adding ? (
          <Card padding="md">
            <DependantEditor onClose={() => setAdding(false)} />
          </Card>
        ) : (
          <Button size="md" leftSection={<IconPlus size={18} aria-hidden />} onClick={() => setAdding(true)}>
            {t('addOne')}
          </Button>
        )}
      </Stack>
    </>
  );
}

function Member({ dependant }: { dependant: Dependant }): ReactNode {
  const { t } = useTranslation('family');
  const format = useFormat();
  const { id, name, birthDate } = dependant;
  const [editing, setEditing] = useState(false);
  const remove = useAction(() => api.delete('/me/dependants/{dependantId}', { dependantId: id }), {
    onError: (error) =>
      problemOf(error)?.reason === 'has_bookings' ? toast(t('expected', { name }), 'error') : showProblem(error),
  });

  async function askToRemove(): Promise<void> {
    const question = { title: t('removeTitle', { name }), message: t('removeHint') };
    if (await confirm({ ...question, action: t('remove'), danger: true })) remove.mutate();
  }

  return (
    <Card padding="md">
      {editing ? (
        <DependantEditor dependant={dependant} onClose={() => setEditing(false)} />
      ) : (
        <Group gap="xs">
          <Stack gap={0} flex="1 1 12rem" miw={0}>
            <Text fw={700}>{name}</Text>
            <Text size="sm" c="dimmed">
              {birthDate ? t('born', { date: format.custom(birthDate, 'UTC', { dateStyle: 'long' }) }) : t('notBorn')}
            </Text>
          </Stack>
          <Group gap="xs">
            <Button variant="default" aria-label={t('editOne', { name })} onClick={() => setEditing(true)}>
              {t('edit')}
            </Button>
            <Button
              variant="default"
              c="red"
              aria-label={t('removeOne', { name })}
              loading={remove.isPending}
              onClick={() => void askToRemove()}
            >
              {t('remove')}
            </Button>
          </Group>
        </Group>
      )}
    </Card>
  );
}
