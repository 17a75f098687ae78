import { Button, Group, Progress, Table, Text, TextInput, UnstyledButton } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { NamedFigures } from '../../../src/contract/reports.ts';
import { useFormat } from '../../ui/format.ts';
import { matches } from '../../ui/search-text.ts';
import { COLOURS } from './charts.tsx';
import { fillOf } from '../../ui/use-report.ts';

const COUNTS = ['places', 'visits', 'people', 'arrived', 'noShow', 'cancelled'] as const;
type SortKey = 'name' | 'fill' | (typeof COUNTS)[number];

const FIRST_ROWS = 10;
const MORE_ROWS = 50;

/** Figures by location, service, specialist or day, each row with a bar of how full it is. */
export function Breakdown({
  rows,
  heading,
  order: usual,
}: {
  rows: NamedFigures[];
  heading: string;
  order: SortKey;
}): ReactNode {
  const { t } = useTranslation('reports');
  const { number } = useFormat();
  const [search, setSearch] = useState('');
  const [order, setOrder] = useState(usual);
  const [limit, setLimit] = useState(FIRST_ROWS);
  const size = (row: NamedFigures) => (order === 'name' ? 0 : order === 'fill' ? fillOf(row) : row[order]);
  const hits = rows.filter(({ name }) => matches(name, search)).sort((one, other) => size(other) - size(one));
  const head = (by: SortKey, ta: 'start' | 'end') => (
    <Table.Th key={by} ta={ta} aria-sort={by !== order ? undefined : by === 'name' ? 'ascending' : 'descending'}>
      <UnstyledButton fz="sm" fw={600} mih={24} style={{ whiteSpace: 'nowrap' }} onClick={() => setOrder(by)}>
        {by === 'name' ? heading : t(`figures.${by}`)}
        {by === order && <IconChevronDown size={12} style={{ marginLeft: 2 }} aria-hidden />}
      </UnstyledButton>
    </Table.Th>
  );
  return (
    <>
      {rows.length > FIRST_ROWS && (
        <TextInput
          type="search"
          aria-label={t('search')}
          placeholder={t('search')}
          maw={320}
          mb="xs"
          className="no-print"
          value={search}
          onChange={({ currentTarget }) => setSearch(currentTarget.value)}
        />
      )}
      <Table.ScrollContainer minWidth={780}>
        <Table highlightOnHover>
          <Table.Thead>
            <Table.Tr>
              {head('name', 'start')}
              {head('fill', 'start')}
              {COUNTS.map((count) => head(count, 'end'))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {hits.slice(0, limit).map((row) => (
              <Table.Tr key={row.id}>
                <Table.Td>{row.name}</Table.Td>
                <Table.Td w="20%">
                  <Group gap="xs" wrap="nowrap">
                    <Progress.Root flex={1} aria-hidden>
                      <Progress.Section value={fillOf(row)} color={COLOURS.main} />
                    </Progress.Root>
                    <Text size="sm" w={40} ta="end">
                      {fillOf(row)}%
                    </Text>
                  </Group>
                </Table.Td>
                {COUNTS.map((count) => (
                  <Table.Td key={count} ta="end" c={row[count] ? undefined : 'dimmed'}>
                    {number(row[count])}
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
      {hits.length === 0 && (
        <Text c="dimmed" ta="center" py="md">
          {t('nothingFound')}
        </Text>
      )}
      {hits.length > limit && (
        <Button variant="subtle" className="no-print" onClick={() => setLimit(limit + MORE_ROWS)}>
          {t('showMore')} ({number(hits.length - limit)})
        </Button>
      )}
    </>
  );
}
