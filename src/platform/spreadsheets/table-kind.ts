import type { GridCell } from './grid.ts';
import type { Wording } from './headings.ts';

/** A column of a file, or something that can stand for one. */
export interface FileColumn<Key extends string> {
  id: string;
  heading: string;
  letter: string;
  /** Its place among a row's cells. */
  at: number;
  /** Its first few values. */
  samples: GridCell[];
  meaning: Key | null;
  /** The meaning is only a guess, and nothing is imported until somebody says. */
  question: boolean;
}

/** What one import knows about its files. */
export interface TableKind<Key extends string> extends Wording<Key> {
  name: string;
  /** Corrects the guesses that a heading alone cannot make: `Name` beside `Surname` is a first name. */
  refine: (columns: FileColumn<Key>[]) => void;
  /** Whether a row is plainly one of data, whatever its words: a service may be called `Total body`. */
  isRecord: (cell: (key: Key) => GridCell) => boolean;
  /** Whether a row says that there is nothing to import, as a day off does. */
  isDayOff?: (cell: (key: Key) => GridCell) => boolean;
  /** Whether a row of data says of itself that it no longer holds: the person has left, the shift is cancelled. */
  struckOut?: (cells: (key: Key) => GridCell[]) => 'left' | 'cancelled' | false;
  /** What rows that head groups may name, when they do not say. `sure` is taken without asking. */
  groups: { sure?: Key; likely: Key[] };
  /** A row with nothing but this may be a record that lacks its other cells. */
  identity?: Key[];
}
