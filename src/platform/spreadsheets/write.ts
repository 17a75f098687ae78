import { Readable } from 'node:stream';
import type { Language } from '../../contract/common.ts';
import type { SpreadsheetFormat } from '../../contract/spreadsheets.ts';
import { keepHeapTightDuring } from './tight-heap.ts';
import { csvText } from './write-csv.ts';
import { workbookBytes } from './write-workbook.ts';
import type { Sheet } from './sheet.ts';

export type { Cell, Sheet } from './sheet.ts';

export interface Spreadsheet {
  format: SpreadsheetFormat;
  /** Decides how dates and numbers are spelled, and a CSV file's separator, as Excel in that language expects. */
  language: Language;
  /** A CSV file holds only the first. */
  sheets: readonly [Sheet, ...Sheet[]];
}

/** The file's bytes. Rows are asked for only as fast as these are read. */
export function writeSpreadsheet({ format, language, sheets }: Spreadsheet): Readable {
  return keepHeapTightDuring(
    format === 'xlsx'
      ? workbookBytes(sheets, language)
      : Readable.from(csvText(sheets[0], language), { objectMode: false }),
  );
}
