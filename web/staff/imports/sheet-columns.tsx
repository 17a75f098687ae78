import { NativeSelect, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { IGNORE, SHEET_NAME, type SheetLayout } from '../../../src/contract/file-layout.ts';
import { type Column, DataTable } from '../../ui/data-table.tsx';

interface SheetColumnsProps {
  sheet: SheetLayout;
  /** The sheets that have these columns, when the file has several. */
  caption: string[];
  meanings: string[];
  changed: Record<string, string>;
  onChange: (id: string, meaning: string) => void;
}

/** A sheet's first rows, with what each column holds above it. */
export function SheetColumns({ sheet, caption, meanings, changed, onChange }: SheetColumnsProps): ReactNode {
  const { t } = useTranslation('reading');
  const data = [IGNORE, ...meanings].map((value) => ({ value, label: t(`meanings.${value}`) }));
  const columns = sheet.columns
    .map((column, at) => ({
      ...column,
      at,
      value: Object.hasOwn(changed, column.id) ? changed[column.id] : column.meaning,
    }))
    .filter(({ id, meaning }) => id !== SHEET_NAME || meaning || caption.length > 0);
  const asked = columns.find(({ question }) => question);
  const nameOf = ({ id, heading, letter }: (typeof columns)[number]): string => {
    if (letter) return heading || t('columnLetter', { letter });
    return id === SHEET_NAME ? t('sheetName') : [t('groupRows'), heading].filter(Boolean).join(': ');
  };

  return (
    <div>
      {caption.length > 0 && (
        <Title order={3} mb={6}>
          {caption.join(', ')}
        </Title>
      )}
      <DataTable
        withColumnBorders
        scroll={{ minWidth: 300 }}
        rows={sheet.rows}
        columns={[
          { heading: t('row'), w: 1, c: 'dimmed', cell: ({ row }) => row },
          ...columns.map((column): Column<(typeof sheet.rows)[number]> => ({
            head: {
              ref: column.id === asked?.id ? bringIntoView : undefined,
              miw: 185,
              bg: column.question ? 'var(--mantine-color-yellow-light)' : undefined,
              style: { verticalAlign: 'bottom' },
            },
            heading: (
              <NativeSelect
                label={nameOf(column)}
                data={data}
                value={column.value ?? IGNORE}
                onChange={({ currentTarget }) => onChange(column.id, currentTarget.value)}
              />
            ),
            cell: ({ cells }) => (
              <Text size="sm" lineClamp={2} c={(column.value ?? IGNORE) === IGNORE ? 'dimmed' : undefined}>
                {cells[column.at]}
              </Text>
            ),
          })),
        ]}
      />
    </div>
  );
}

function bringIntoView(heading: HTMLTableCellElement | null): void {
  heading?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}
