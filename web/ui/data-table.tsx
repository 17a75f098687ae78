import { Table, type TableProps, type TableTdProps, type TableThProps } from '@mantine/core';
import type { Key, ReactElement, ReactNode, Ref } from 'react';
import './data-table.css';

type Look = Pick<TableTdProps, 'w' | 'ta' | 'fw' | 'ff' | 'c' | 'pr' | 'className' | 'style'>;

/** `w` and `ta` are the heading's too; the rest of the look is the cells' alone. */
export interface Column<Row> extends Look {
  /** A column of buttons needs none, and a table with none at all has no head. */
  heading?: ReactNode;
  cell: (row: Row) => ReactNode;
  /** For the heading's cell alone. */
  head?: TableThProps & { ref?: Ref<HTMLTableCellElement> };
  /** Its cells are the rows' headings. */
  namesRow?: boolean;

  /** On a phone it is `hidden` or, in a table that `stacks`, has a line of its own, or the first line. */
  onPhone?: 'hidden' | 'own-line' | 'first-line';
}

interface DataTableProps<Row> extends Omit<TableProps, 'data' | 'children' | 'className'> {
  rows: readonly Row[];
  /** `false` leaves a column out. */
  columns: (Column<NoInfer<Row>> | false)[];
  /** Without it a row is known by its `id` or, having none, by its position. */
  rowKey?: (row: Row) => Key;
  /** For the mouse. Put a button in one of the cells for the keyboard: its click arrives here. */
  onRowClick?: (row: Row) => void;
  /** On a phone each row becomes a small card. */
  stacks?: boolean;
  alignTop?: boolean;
  /** Scrolls sideways below `minWidth`, and under its head above `maxHeight`. */
  scroll?: { minWidth: number; maxHeight?: number; label?: string };
}

export function DataTable<Row>(props: DataTableProps<Row>): ReactNode {
  const { rows, columns: given, rowKey = idOf, onRowClick, stacks, alignTop, scroll, ...look } = props;
  const columns = given.filter((column) => column !== false);
  const rowStyle = { cursor: onRowClick && 'pointer', verticalAlign: alignTop ? 'top' : undefined };
  const table = (
    <Table
      className={stacks ? 'stacking' : undefined}
      highlightOnHover={Boolean(onRowClick)}
      stickyHeader={Boolean(scroll?.maxHeight)}
      {...look}
    >
      {columns.some(({ heading }) => Boolean(heading)) && (
        <Table.Thead>
          <Table.Tr>{columns.map(headingOf)}</Table.Tr>
        </Table.Thead>
      )}
      <Table.Tbody>
        {rows.map((row, at) => (
          <Table.Tr key={rowKey(row) ?? at} style={rowStyle} onClick={onRowClick && (() => onRowClick(row))}>
            {columns.map((column, place) => cellOf(row, column, place))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
  if (!scroll) return table;
  const { label, ...size } = scroll;
  return (
    <Table.ScrollContainer {...size} role={label && 'region'} aria-label={label}>
      {table}
    </Table.ScrollContainer>
  );
}

function idOf(row: unknown): Key | undefined {
  return (row as { id?: Key }).id;
}

function headingOf<Row>({ heading, head, onPhone, w, ta }: Column<Row>, place: number): ReactElement {
  // An empty `th` would be read out as a heading with no name.
  const Cell = heading ? Table.Th : Table.Td;
  return (
    <Cell key={place} w={w} ta={ta} data-on-phone={onPhone} {...head}>
      {heading}
    </Cell>
  );
}

function cellOf<Row>(row: Row, column: Column<Row>, place: number): ReactElement {
  const { heading, head, cell, namesRow, onPhone, ...look } = column;
  const Cell = namesRow ? Table.Th : Table.Td;
  return (
    <Cell key={place} scope={namesRow ? 'row' : undefined} data-on-phone={onPhone} {...look}>
      {cell(row)}
    </Cell>
  );
}
