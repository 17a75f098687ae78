import { Badge, Table, Text } from '@mantine/core';
import type { TFunction } from 'i18next';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { NamedGrant } from '../../../src/contract/roles.ts';

interface GrantsTableProps<Held> {
  items: Held[];
  /** The heading over whoever or whatever holds each role. */
  holders: string;
  holder: (held: Held) => ReactNode;
  action: (held: Held) => ReactNode;
}

export function scopeName({ teamName, eventTitle, locationName }: NamedGrant, t: TFunction<'roles'>): string {
  return [teamName, eventTitle, locationName].filter(Boolean).join(' → ') || t('level.installation');
}

export function GrantsTable<Held extends NamedGrant>({
  items,
  holders,
  holder,
  action,
}: GrantsTableProps<Held>): ReactNode {
  const { t } = useTranslation('roles');
  return (
    <Table horizontalSpacing={6}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th>{holders}</Table.Th>
          <Table.Th>{t('roleAndScope')}</Table.Th>
          <Table.Td w={44} />
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {items.map((held) => (
          <Table.Tr key={held.id}>
            <Table.Td style={{ overflowWrap: 'anywhere' }}>{holder(held)}</Table.Td>
            <Table.Td>
              <Badge color={held.role === 'admin' ? 'orange' : undefined}>{t(`role.${held.role}`)}</Badge>
              <Text size="sm" mt={2}>
                {scopeName(held, t)}
              </Text>
            </Table.Td>
            <Table.Td>{action(held)}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
