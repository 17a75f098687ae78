/** A number whose format adds something to it: `0000-00417`, `1,5 ч`. */
export interface Formatted {
  number: number;
  shown: string;
}

export type Value = string | number | boolean | Date | null;
export type GridCell = Value | Formatted | undefined;

/** Stands for a formula whose result the file does not hold. */
export const UNSAVED_FORMULA = '#UNSAVED!';

/** A row that has something in it. */
export interface GridRow {
  /** As a spreadsheet numbers it. */
  number: number;
  cells: GridCell[];
  /** The columns whose value comes from a merged cell that begins in a row above. */
  inherited?: number[];
  /** The first and last column of each cell that is merged sideways. Its value stands in the first alone. */
  merged?: [number, number][];
  /** How deep it lies in the sheet's outline. */
  level?: number;
}

export interface Grid {
  name: string;
  hidden: boolean;
  rows: GridRow[];
  /** A chart has no rows, and is not an empty sheet for that. */
  chart?: boolean;
  /** In a text file, a stray separator pushes the rest of its row into the wrong columns. */
  separated?: boolean;
}

/** `A` for 0, `AA` for 26. */
export function letterOf(column: number): string {
  return (column < 26 ? '' : letterOf(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));
}
