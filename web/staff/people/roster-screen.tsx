import { Anchor, Badge, Button, Card, Group, Select, SimpleGrid, Table, Text, TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { IconAddressBook, IconPlus, IconPrinter, IconSearch, IconUpload } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Person } from '../../../src/contract/people.ts';
import { Link, useSearch } from '../../ui/navigation.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { More, usePages } from '../../ui/paging.tsx';
import { Empty, Loaded } from '../../ui/states.tsx';
import { PersonDialog } from './person-dialog.tsx';
import { PersonMenu } from './person-menu.tsx';
import { RosterFilters } from './roster-filters.tsx';

const GROUPS = {
  members: {},
  active: { active: true },
  deactivated: { active: false },
  guests: { kind: 'guest' },
  verified: { kind: 'verified' },
};

export default function RosterScreen(): ReactNode {
  const { t } = useTranslation('people');
  const [{ search, departmentId, workplaceId, group = 'members' }, change] = useSearch();
  const find = useDebouncedCallback((words: string) => change({ search: words.trim() }), 250);
  const people = usePages<Person>('/people', {
    search,
    departmentId,
    workplaceId,
    ...GROUPS[group as keyof typeof GROUPS],
  });
  const [editing, setEditing] = useState<Person | 'new'>();

  return (
    <>
      <PageHeader title={t('roster')} description={t('rosterHint')}>
        <Button
          component={Link}
          to="/staff/people/import"
          variant="default"
          leftSection={<IconUpload size={18} aria-hidden />}
        >
          {t('import')}
        </Button>
        <Button
          component={Link}
          to="/staff/people/slips"
          variant="default"
          leftSection={<IconPrinter size={18} aria-hidden />}
        >
          {t('slips.title')}
        </Button>
        <Button leftSection={<IconPlus size={18} aria-hidden />} onClick={() => setEditing('new')}>
          {t('addPerson')}
        </Button>
      </PageHeader>
      <Card>
        <SimpleGrid cols={{ base: 1, xs: 2, lg: 4 }} spacing="sm" mb="md">
          <TextInput
            type="search"
            label={t('search')}
            placeholder={t('searchHint')}
            leftSection={<IconSearch size={16} aria-hidden />}
            defaultValue={search}
            onChange={(event) => find(event.target.value)}
          />
          <RosterFilters />
          <Select
            label={t('show')}
            allowDeselect={false}
            data={Object.keys(GROUPS).map((value) => ({ value, label: t(`groups.${value}`) }))}
            value={group}
            onChange={(chosen) => change({ group: chosen })}
          />
        </SimpleGrid>
        <Loaded
          query={people}
          empty={<Empty icon={IconAddressBook} title={t('nobodyFound')} hint={t('nobodyFoundHint')} />}
        >
          {(items) => (
            <Table>
              <Table.Thead>
                <Table.Tr>
                  <Table.Th>{t('name')}</Table.Th>
                  <Table.Th visibleFrom="sm">{t('department')}</Table.Th>
                  <Table.Th visibleFrom="sm">{t('contacts')}</Table.Th>
                  <Table.Td w={44} />
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {items.map((person) => (
                  <Row key={person.id} person={person} onEdit={() => setEditing(person)} />
                ))}
              </Table.Tbody>
            </Table>
          )}
        </Loaded>
        <More of={people} />
      </Card>
      {editing && (
        <PersonDialog person={editing === 'new' ? undefined : editing} onClose={() => setEditing(undefined)} />
      )}
    </>
  );
}

function Row({ person, onEdit }: { person: Person; onEdit: () => void }): ReactNode {
  const { t } = useTranslation('people');
  return (
    <Table.Tr>
      <Table.Td>
        <Anchor component="button" underline="hover" fw={600} size="sm" ta="left" mih={24} onClick={onEdit}>
          {person.name}
        </Anchor>
        <Group gap="xs">
          <Aside>{person.personnelNumber}</Aside>
          {!person.active && <Badge color="red">{t('deactivated')}</Badge>}
          {person.active && person.kind === 'member' && !person.hasCode && <Badge color="gray">{t('noCode')}</Badge>}
        </Group>
      </Table.Td>
      <Table.Td visibleFrom="sm">
        {person.department}
        <Aside>{person.workplace}</Aside>
      </Table.Td>
      <Table.Td visibleFrom="sm">
        {person.email} {person.emailShared && <Badge color="yellow">{t('sharedEmail')}</Badge>}
        <Aside>{person.phone}</Aside>
      </Table.Td>
      <Table.Td>
        <PersonMenu person={person} onEdit={onEdit} />
      </Table.Td>
    </Table.Tr>
  );
}

function Aside({ children }: { children: string | null }): ReactNode {
  return (
    children && (
      <Text size="sm" c="dimmed">
        {children}
      </Text>
    )
  );
}
