import { Group, Pagination, Table, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useFormat } from './format.ts';

interface PagedProps<Item> {
  items: readonly Item[];
  size: number;
  children: (page: Item[]) => ReactNode;
}

/** A preview may have 100,000 lines, and every one can be reached. */
export function Paged<Item>({ items, size, children }: PagedProps<Item>): ReactNode {
  const { t } = useTranslation('imports');
  const format = useFormat();
  const [chosen, setChosen] = useState(1);
  const total = Math.ceil(items.length / size);
  const page = Math.max(1, Math.min(chosen, total));
  const shown = items.slice((page - 1) * size, page * size);
  const [from, to, of] = [(page - 1) * size + 1, (page - 1) * size + shown.length, items.length].map((count) =>
    format.number(count),
  );
  return (
    <div>
      {children(shown)}
      {total > 1 && (
        <Group justify="space-between" mt="xs">
          <Text c="dimmed" size="sm">
            {t('pages.shown', { from, to, of })}
          </Text>
          <Pagination
            size="sm"
            total={total}
            value={page}
            onChange={setChosen}
            getControlProps={(control) => ({ 'aria-label': t(`pages.${control}`) })}
          />
        </Group>
      )}
    </div>
  );
}

interface PagedTableProps<Item> {
  label: string;
  headings: string[];
  items: readonly Item[];
  cells: (item: Item) => ReactNode[];
}

export function PagedTable<Item>({ label, headings, items, cells }: PagedTableProps<Item>): ReactNode {
  return (
    <Paged items={items} size={50}>
      {(page) => (
        <Table.ScrollContainer
          minWidth={640}
          maxHeight={440}
          type="native"
          tabIndex={0}
          role="region"
          aria-label={label}
        >
          <Table stickyHeader>
            <Table.Thead>
              <Table.Tr>
                {headings.map((heading) => (
                  <Table.Th key={heading}>{heading}</Table.Th>
                ))}
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {page.map((item, at) => (
                <Table.Tr key={at}>
                  {cells(item).map((cell, column) => (
                    <Table.Td key={column}>{cell}</Table.Td>
                  ))}
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        </Table.ScrollContainer>
      )}
    </Paged>
  );
}
