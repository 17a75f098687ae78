import { Anchor, Card, Group, Pagination, Table, Text, TextInput } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { matches } from '../../ui/search-text.ts';
import { Empty } from '../../ui/states.tsx';

const PAGE_SIZE = 50;

interface NamedTableProps<Row> {
  rows: Row[];
  nameHeading: string;
  /** A second line under the name, which is searched too. */
  detail?: (row: Row) => string | null | undefined;
  /** After the name. On a phone only the first of these shows. */
  columns: [heading: string, cell: (row: Row) => ReactNode][];
  filters?: ReactNode;
  mayOpen?: (row: Row) => boolean;
  onOpen: (row: Row) => void;
}

/** A searchable list of hundreds of things, each opened by its name. */
export function NamedTable<Row extends { id: string; name: string }>({
  rows,
  nameHeading,
  detail,
  columns,
  filters,
  mayOpen,
  onOpen,
}: NamedTableProps<Row>): ReactNode {
  const { t } = useTranslation('catalogue');
  const [search, setSearch] = useState('');
  const [wanted, setWanted] = useState(1);
  const hits = rows.filter((row) => matches(`${row.name} ${detail?.(row) ?? ''}`, search));
  const pages = Math.ceil(hits.length / PAGE_SIZE);
  const page = Math.min(wanted, pages);
  const visibleFrom = (at: number) => (at === 0 ? undefined : 'sm');
  return (
    <Card>
      <Group gap="sm" mb="sm" align="flex-end">
        <TextInput
          type="search"
          aria-label={t('search')}
          placeholder={t('search')}
          leftSection={<IconSearch size={16} aria-hidden />}
          flex="1 1 14rem"
          value={search}
          onChange={({ currentTarget }) => {
            setSearch(currentTarget.value);
            setWanted(1);
          }}
        />
        {filters}
      </Group>
      {hits.length === 0 ? (
        <Empty icon={IconSearch} title={t('nothingFound')} />
      ) : (
        <Table highlightOnHover>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>{nameHeading}</Table.Th>
              {columns.map(([heading], at) => (
                <Table.Th key={heading} visibleFrom={visibleFrom(at)}>
                  {heading}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {hits.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((row) => (
              <Table.Tr key={row.id}>
                <Table.Td className="typed">
                  {(mayOpen?.(row) ?? true) ? (
                    <Anchor
                      component="button"
                      type="button"
                      size="sm"
                      fw={600}
                      ta="start"
                      mih={24}
                      underline="hover"
                      onClick={() => onOpen(row)}
                    >
                      {row.name}
                    </Anchor>
                  ) : (
                    row.name
                  )}
                  <Text size="xs" c="dimmed" lineClamp={1}>
                    {detail?.(row)}
                  </Text>
                </Table.Td>
                {columns.map(([heading, cell], at) => (
                  <Table.Td key={heading} visibleFrom={visibleFrom(at)}>
                    {cell(row)}
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
      <Group justify="space-between" mt="sm">
        <Text size="sm" c="dimmed" role="status">
          {t('found', { count: hits.length })}
        </Text>
        <Pagination hideWithOnePage withControls={false} total={pages} value={page} onChange={setWanted} />
      </Group>
    </Card>
  );
}
