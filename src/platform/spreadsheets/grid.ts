export type Value = string | number | boolean | Date | null;

/** A row that has something in it. */
export interface GridRow {
  /** As a spreadsheet numbers it. */
  number: number;
  cells: Value[];
}

export interface Grid {
  name: string;
  rows: GridRow[];
  /** In a text file, a stray separator pushes the rest of its row into the wrong columns. */
  separated: boolean;
}
