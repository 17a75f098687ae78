import { NativeSelect, Table, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { IGNORE, SHEET_NAME, type SheetLayout } from '../../../src/contract/file-layout.ts';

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
        <Title order={3}>{t('onSheets', { count: caption.length, names: caption.join(', ') })}</Title>
      )}
      <Table.ScrollContainer minWidth={300} type="native">
        <Table withColumnBorders>
          <Table.Thead>
            <Table.Tr>
              <Table.Th w={1}>{t('row')}</Table.Th>
              {columns.map((column) => (
                <Table.Th
                  key={column.id}
                  ref={column.id === asked?.id ? bringIntoView : undefined}
                  miw={170}
                  bg={column.question ? 'var(--mantine-color-yellow-light)' : undefined}
                  style={{ verticalAlign: 'bottom' }}
                >
                  <NativeSelect
                    label={nameOf(column)}
                    data={data}
                    value={column.value ?? IGNORE}
                    onChange={({ currentTarget }) => onChange(column.id, currentTarget.value)}
                  />
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {sheet.rows.map(({ row, cells }) => (
              <Table.Tr key={row}>
                <Table.Td c="dimmed">{row}</Table.Td>
                {columns.map(({ id, at, value }) => (
                  <Table.Td key={id}>
                    <Text size="sm" lineClamp={2} c={(value ?? IGNORE) === IGNORE ? 'dimmed' : undefined}>
                      {cells[at]}
                    </Text>
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
    </div>
  );
}

/** Sideways only: the page stays where it is. */
function bringIntoView(heading: HTMLTableCellElement | null): void {
  const frame = heading?.closest('.mantine-TableScrollContainer-scrollContainer');
  if (heading && frame) frame.scrollLeft = heading.offsetLeft - (frame.clientWidth - heading.offsetWidth) / 2;
}
