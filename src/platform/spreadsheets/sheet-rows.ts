import * as XLSX from '@e965/xlsx';
import { fromSerial } from './dates.ts';
import { type GridCell, type GridRow, UNSAVED_FORMULA } from './grid.ts';
import { MAX_SHEET_ROWS, tooManyRows } from './size-limits.ts';

export interface Book {
  /** Its days are counted from 1904, as on old Macs. */
  from1904: boolean;
  /** It asks to be calculated when opened: the program that wrote it put 0 for each formula. */
  uncalculated: boolean;
  count: (width: number) => void;
}

const formats = XLSX.SSF as { is_date: (format: string) => boolean; format: (format: string, value: number) => string };

const DAYS_TO_1904 = 1462;
/** Grouped thousands, decimals and exponents add nothing to a number. */
const PLAIN_NUMBER = /^-?(0|[1-9]\d*|[1-9]\d{0,2}([\s,.]\d{3})+)([.,]\d*)?(e[+-]\d+)?$|^#*$/i;

/** A sheet's rows as they are seen: a merged cell stands in every row that it covers. */
export function rowsOf(sheet: XLSX.WorkSheet, book: Book): GridRow[] {
  const data = sheet['!data'] ?? [];
  const rows = new Map<number, GridRow>();
  data.forEach((stored, at) => {
    const cells: GridCell[] = [];
    stored.forEach((cell, column) => {
      const value = valueOf(cell, book);
      if (value !== null) cells[column] = value;
    });
    // So that the two forms of a large sheet are never both in memory.
    data[at] = [];
    if (cells.length === 0) return;
    book.count(cells.length);
    const level = sheet['!rows']?.[at]?.level;
    rows.set(at, { number: at + 1, cells, ...(level && { level }) });
    if (rows.size > MAX_SHEET_ROWS) throw tooManyRows();
  });
  for (const range of sheet['!merges'] ?? []) merge(rows, range, data.length - 1, book);
  return [...rows.values()];
}

function merge(rows: Map<number, GridRow>, { s: first, e: last }: XLSX.Range, lastRow: number, book: Book): void {
  const value = rows.get(first.r)?.cells[first.c];
  if (value === undefined) return;
  for (let at = first.r; at <= Math.min(last.r, lastRow); at++) {
    book.count(1);
    const row = rows.get(at);
    if (!row) continue;
    if (last.c > first.c) {
      (row.merged ??= []).push([first.c, last.c]);
      // LibreOffice can keep values under a merge, where nobody sees them.
      row.cells.fill(undefined, first.c + 1, last.c + 1);
    }
    if (at === first.r) continue;
    row.cells[first.c] = value;
    (row.inherited ??= []).push(first.c);
  }
}

function valueOf(cell: XLSX.CellObject | undefined, book: Book): NonNullable<GridCell> | null {
  if (!cell) return null;
  if (cell.f && (cell.t === 'z' || (book.uncalculated && cell.v === 0))) return UNSAVED_FORMULA;
  if (cell.t === 'e') return XLSX.utils.format_cell(cell) || '#VALUE!';
  if (cell.t === 'z' || cell.v === undefined) return null;
  if (typeof cell.v === 'string') return cell.v.trim() ? cell.v : null;
  if (typeof cell.v !== 'number') return cell.v;

  const [number, format] = [cell.v, String(cell.z ?? 'General')];
  if (format === 'General' && !cell.w) return number;
  const kind = kindOf(format);
  // Less than a year is a time or a length, whatever the format. A time may also hide the day it was typed on.
  if (kind === 'date') return fromSerial(number + (book.from1904 && number > 366 ? DAYS_TO_1904 : 0));
  if (kind === 'time') return fromSerial(number > 366 ? number % 1 : number);
  const shown = (cell.w ?? shownAs(format, number)).trim();
  if (PLAIN_NUMBER.test(shown)) return number;
  // A format may round: 1.5 hours is shown as `2 ч`.
  return { number, shown: Number.isInteger(number) ? shown : shown.replace(/\d[\d.,]*/, String(number)) };
}

const kinds = new Map<string, 'date' | 'time' | 'number'>();

function kindOf(format: string): 'date' | 'time' | 'number' {
  if (!kinds.has(format)) {
    const codes = format.replace(/"[^"]*"|\\.|\[[^\]]{3,}\]/g, '');
    const clock = /[hs]/i.test(codes) && !/[dy]/i.test(codes);
    kinds.set(format, formats.is_date(format) ? (clock ? 'time' : 'date') : 'number');
  }
  return kinds.get(format)!;
}

/** The library throws on a format that it does not know, and the bare number is then all there is. */
function shownAs(format: string, number: number): string {
  try {
    return formats.format(format, number);
  } catch {
    return String(number);
  }
}
