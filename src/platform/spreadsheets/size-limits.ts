import { HEADING_DEPTH } from '../../contract/file-layout.ts';
import { MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES } from '../../contract/import-limits.ts';
import { Refusal } from '../refusal.ts';

/** With room for a title, headings and signatures. The rows of data are counted exactly once they are known. */
export const MAX_SHEET_ROWS = MAX_ROWS + 2 * HEADING_DEPTH;
/** Empty cells to the left of a value take memory too. */
const MAX_CELLS = 15_000_000;

export function tooManyRows(): Refusal {
  return new Refusal('too_large', { reason: 'rows', limit: MAX_ROWS, detail: `A file may have ${MAX_ROWS} rows.` });
}

export function tooLargeUnpacked(): Refusal {
  const detail = `A workbook may unpack to ${MAX_UNPACKED_BYTES} bytes, and must have no stray cells far from its table.`;
  return new Refusal('too_large', { reason: 'unpacked', limit: MAX_UNPACKED_BYTES, detail });
}

/** Counts the cells of a file's rows, and refuses the file as soon as there are too many. */
export function cellCounter(): (width: number) => void {
  let cells = 0;
  return (width) => {
    if (width > MAX_COLUMNS) {
      const detail = `A sheet may have ${MAX_COLUMNS} columns.`;
      throw new Refusal('too_large', { reason: 'columns', limit: MAX_COLUMNS, detail });
    }
    if ((cells += width) > MAX_CELLS) throw tooLargeUnpacked();
  };
}
