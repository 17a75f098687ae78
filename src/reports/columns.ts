import type { Cell, Sheet } from '../platform/spreadsheets/write.ts';

export type Column<Row> = readonly [heading: string, cell: (row: Row) => Cell];

export function sheetOf<Row>(name: string, rows: readonly Row[], columns: readonly Column<Row>[]): Sheet {
  function* cells(): Generator<Cell[]> {
    for (const row of rows) yield columns.map(([, cell]) => cell(row));
  }
  return { name, headings: columns.map(([heading]) => heading), rows: cells() };
}
