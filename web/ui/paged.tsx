import { Group, Pagination, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { DataTable } from './data-table.tsx';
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
        <DataTable<ReactNode[]>
          rows={page.map(cells)}
          columns={headings.map((heading, at) => ({ heading, cell: (row) => row[at] }))}
          scroll={{ minWidth: 640, maxHeight: 440, label }}
        />
      )}
    </Paged>
  );
}
