import { Button, Card, Group, Stack, Text } from '@mantine/core';
import { IconPlus, IconUsers } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Dependant } from '../../../src/contract/dependants.ts';
import { problemOf } from '../api.ts';
import { confirm } from '../confirm.ts';
import { useFormat } from '../format.ts';
import { showProblem } from '../problems.ts';
import { useAction } from '../queries.ts';
import { Empty, Loaded } from '../states.tsx';
import { toast } from '../toast.ts';
import { DependantEditor } from './dependant-editor.tsx';
import { removeDependant, useDependants } from './dependants.ts';

interface Props {
  /** For staff: whose family it is. */
  ownerId?: string;
  /** Further controls beside each one. */
  moreFor?: (dependant: Dependant) => ReactNode;
}

/** Someone's dependants, to add, correct and remove. */
export function FamilyList(props: Props): ReactNode {
  const { t } = useTranslation('family');
  const dependants = useDependants(props.ownerId);
  const [adding, setAdding] = useState(false);
  return (
    <Stack gap="sm">
      <Loaded query={dependants} empty={!adding && <Empty icon={IconUsers} title={t('none')} hint={t('noneHint')} />}>
        {(all) => all.map((dependant) => <Member key={dependant.id} {...props} dependant={dependant} />)}
      </Loaded>
      {adding ? (
        <Card padding="md">
          <DependantEditor ownerId={props.ownerId} onClose={() => setAdding(false)} />
        </Card>
      ) : (
        <Button size="md" leftSection={<IconPlus size={18} aria-hidden />} onClick={() => setAdding(true)}>
          {t('addOne')}
        </Button>
      )}
    </Stack>
  );
}

function Member({ ownerId, dependant, moreFor }: Props & { dependant: Dependant }): ReactNode {
  const { t } = useTranslation('family');
  const format = useFormat();
  const { id, name, birthDate } = dependant;
  const voice = ownerId ? 'onBehalf.' : '';
  const [editing, setEditing] = useState(false);
  const remove = useAction(() => removeDependant(ownerId, id), {
    onError: (error) =>
      problemOf(error)?.reason === 'has_bookings'
        ? toast(t(`${voice}expected`, { name }), 'error')
        : showProblem(error),
  });

  async function askToRemove(): Promise<void> {
    const question = { title: t(`${voice}removeTitle`, { name }), message: t('removeHint') };
    if (await confirm({ ...question, action: t('remove'), danger: true })) remove.mutate();
  }

  return (
    <Card padding="md">
      {editing ? (
        <DependantEditor ownerId={ownerId} dependant={dependant} onClose={() => setEditing(false)} />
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
            {moreFor?.(dependant)}
          </Group>
        </Group>
      )}
    </Card>
  );
}
