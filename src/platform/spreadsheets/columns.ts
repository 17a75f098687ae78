import type { Cell, Sheet } from './sheet.ts';

export type Column<Row> = readonly [heading: string, cell: (row: Row) => Cell];

export function sheetOf<Row>(
  name: string,
  rows: Iterable<Row> | AsyncIterable<Row>,
  columns: readonly Column<Row>[],
): Sheet {
  return {
    name,
    headings: columns.map(([heading]) => heading),
    rows: cellsOf(rows, (row) => columns.map(([, cell]) => cell(row))),
  };
}

export async function* cellsOf<Row>(
  rows: Iterable<Row> | AsyncIterable<Row>,
  cells: (row: Row) => Cell[],
): AsyncGenerator<Cell[]> {
  for await (const row of rows) yield cells(row);
}
