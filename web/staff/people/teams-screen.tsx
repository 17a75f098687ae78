import { Button, Card, Group, Stack, Text } from '@mantine/core';
import { IconPlus, IconUsersGroup } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../ui/client.ts';
import { PageHeader } from '../../ui/page-header.tsx';
import { useAll } from '../../ui/reads.ts';
import { Empty, Loaded } from '../../ui/states.tsx';
import { NameDialog } from './name-dialog.tsx';
import { RemoveButton, RenameButton } from '../../ui/row-action.tsx';

export default function TeamsScreen(): ReactNode {
  const { t } = useTranslation('roles');
  const teams = useAll('/teams');
  const [editing, setEditing] = useState<{ id?: string; name: string }>();
  return (
    <>
      <PageHeader title={t('teams')} description={t('teamsHint')}>
        <Button leftSection={<IconPlus size={18} aria-hidden />} onClick={() => setEditing({ name: '' })}>
          {t('addTeam')}
        </Button>
      </PageHeader>
      <Card>
        <Loaded query={teams} empty={<Empty icon={IconUsersGroup} title={t('noTeams')} hint={t('noTeamsHint')} />}>
          {(items) => (
            <Stack gap="xs">
              {items.map((team) => (
                <Group key={team.id} gap="xs" wrap="nowrap">
                  <Text fw={600} flex={1} miw={0}>
                    {team.name}
                  </Text>
                  <RenameButton name={team.name} onClick={() => setEditing(team)} />
                  <RemoveButton
                    onRemove={() => api.delete('/teams/{id}', { id: team.id })}
                    name={team.name}
                    action={t('delete')}
                    warning={t('deleteTeamHint')}
                  />
                </Group>
              ))}
            </Stack>
          )}
        </Loaded>
      </Card>
      {editing && (
        <NameDialog
          title={t(editing.id ? 'team' : 'addTeam')}
          name={editing.name}
          onSave={(body) =>
            editing.id ? api.patch('/teams/{id}', { id: editing.id, body }) : api.post('/teams', { body })
          }
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}
