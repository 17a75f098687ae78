import { ActionIcon, Anchor, Card, Group, SimpleGrid, Text, Title } from '@mantine/core';
import { IconArrowMerge, IconSitemap } from '@tabler/icons-react';
import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Workplace } from '../../../src/contract/people.ts';
import { api } from '../../ui/client.ts';
import { Link } from '../../ui/navigation.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { useAll } from '../../ui/reads.ts';
import { Empty, Loaded } from '../../ui/states.tsx';
import { MergeDialog } from './merge-dialog.tsx';
import { NameDialog } from './name-dialog.tsx';
import { RenameButton } from '../../ui/row-action.tsx';

const INDENT_PX = 20;

export default function DepartmentsScreen(): ReactNode {
  const { t } = useTranslation('people');
  return (
    <>
      <PageHeader title={t('places')} description={t('placesHint')} />
      <SimpleGrid cols={{ base: 1, md: 2 }} style={{ alignItems: 'start' }}>
        <Places list="departments" filter="departmentId" />
        <Places list="workplaces" filter="workplaceId" />
      </SimpleGrid>
    </>
  );
}

type Place = Workplace & { path?: string };

function Places({ list, filter }: { list: 'departments' | 'workplaces'; filter: string }): ReactNode {
  const { t } = useTranslation('people');
  const places: UseQueryResult<Place[]> = useAll(`/${list}`);
  const [renaming, setRenaming] = useState<Place>();
  const [mergingId, setMergingId] = useState<string>();
  return (
    <Card>
      <Title order={2} mb="xs">
        {t(list)}
      </Title>
      <Loaded query={places} empty={<Empty icon={IconSitemap} title={t('noPlaces')} hint={t('noPlacesHint')} />}>
        {(items) =>
          items.map((place) => (
            <Group
              key={place.id}
              gap="xs"
              wrap="nowrap"
              py={4}
              pl={((place.path ?? '').split('/').length - 1) * INDENT_PX}
              style={{ borderTop: '1px solid var(--line)' }}
            >
              <Text flex={1} miw={0}>
                {place.name}
              </Text>
              <Anchor component={Link} to={`/staff/people?group=active&${filter}=${place.id}`} size="sm" py={4}>
                {t('people', { count: place.people })}
              </Anchor>
              <RenameButton name={place.path ?? place.name} onClick={() => setRenaming(place)} />
              {place.path && items.length > 1 && (
                <ActionIcon
                  variant="subtle"
                  color="gray"
                  size="lg"
                  aria-label={`${t('merge.action')}: ${place.path}`}
                  title={t('merge.action')}
                  onClick={() => setMergingId(place.id)}
                >
                  <IconArrowMerge size={18} aria-hidden />
                </ActionIcon>
              )}
            </Group>
          ))
        }
      </Loaded>
      {renaming && (
        <NameDialog
          title={t('rename')}
          name={renaming.name}
          onSave={(body) => api.patch(`/${list}/{id}`, { id: renaming.id, body })}
          onClose={() => setRenaming(undefined)}
        />
      )}
      {mergingId && <MergeDialog id={mergingId} onClose={() => setMergingId(undefined)} />}
    </Card>
  );
}
