import { serialize } from 'node:v8';
import type { FastifyReply } from 'fastify';
import Papa from 'papaparse';
import type { Language } from '../../contract/common.ts';
import type { SpreadsheetFormat } from '../../contract/spreadsheets.ts';
import { inZone } from '../zones.ts';
import { paced } from './pace.ts';
import type { PackedSheet } from './pack-worker.ts';
import { guard } from './text-guard.ts';
import { inThread } from './thread.ts';

/** A string is always text. A date is `2027-04-05` and a time `09:30`; an instant is shown on the wall clock of its zone. */
export type Cell =
  string | number | null | undefined | { date: string } | { time: string } | { instant: Date; timeZone: string };

export interface Sheet {
  /** On its tab, in a workbook. */
  name?: string;
  headings: readonly string[];
  /** Read once, a little at a time, so it may be a generator. */
  rows: Iterable<readonly Cell[]>;
}

export interface Spreadsheet {
  format: SpreadsheetFormat;
  /** Decides how dates and numbers are spelled, and a CSV file's separator, as Excel in that language expects. */
  language: Language;
  /** A CSV file holds only the first. */
  sheets: readonly [Sheet, ...Sheet[]];
}

const CONTENT_TYPES = {
  csv: 'text/csv; charset=utf-8',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
};

/** Answers with the file as a download. `name` has no extension, and is in Latin letters. */
export async function sendSpreadsheet(reply: FastifyReply, name: string, file: Spreadsheet): Promise<Buffer> {
  const bytes = await writeSpreadsheet(file);
  reply.type(CONTENT_TYPES[file.format]);
  reply.header('content-disposition', `attachment; filename="${name.replace(/[^\w.-]+/g, '-')}.${file.format}"`);
  return bytes;
}

export function writeSpreadsheet({ format, language, sheets }: Spreadsheet): Promise<Buffer> {
  return format === 'csv' ? writeCsv(sheets[0], language) : writeWorkbook(sheets, language);
}

async function writeCsv({ headings, rows }: Sheet, language: Language): Promise<Buffer> {
  const delimiter = language === 'ru' ? ';' : ',';
  const line = (cells: readonly Cell[]): string =>
    Papa.unparse([cells.map((cell) => spell(cell, language))], { delimiter, quotes: needsQuotes }) + '\r\n';
  // Without the byte order mark Excel reads UTF-8 as the system's code page.
  const lines = ['\uFEFF', line(headings)];
  await paced(rows, (cells) => lines.push(line(cells)));
  return Buffer.from(lines.join(''));
}

/** An Excel in the other language splits at the other separator, and must not find a formula after it. */
function needsQuotes(text: string): boolean {
  return /[,;\t]/.test(text);
}

function spell(cell: Cell, language: Language): string {
  if (cell === null || cell === undefined) return '';
  if (typeof cell === 'string') return guard(cell);
  if (typeof cell === 'number') return language === 'ru' ? String(cell).replace('.', ',') : String(cell);
  if ('time' in cell) return cell.time;
  const wall = 'date' in cell ? cell.date : wallClock(cell).replace('T', ' ');
  return language === 'ru' ? wall.replace(/^(\d+)-(\d+)-(\d+)/, '$3.$2.$1') : wall;
}

function wallClock({ instant, timeZone }: { instant: Date; timeZone: string }): string {
  return inZone(instant, timeZone).toPlainDateTime().toString({ smallestUnit: 'minute' });
}

const ROWS_PER_PIECE = 500;
const MAX_CELL_LENGTH = 32_767;
const DATE_FORMATS = { ru: 'dd.mm.yyyy', en: 'yyyy-mm-dd' };

type WorkbookCell = { value: string | number | Date; format?: string; fontWeight?: 'bold' } | null;

async function writeWorkbook(sheets: readonly Sheet[], language: Language): Promise<Buffer> {
  const packed: PackedSheet[] = [];
  for (const { name, headings, rows } of sheets) {
    const columns = headings.map((heading) => ({ width: Math.max(17, heading.length + 2) }));
    const pieces: Buffer[] = [];
    const piece: WorkbookCell[][] = [headings.map((value) => ({ value, fontWeight: 'bold' }))];
    await paced(rows, (cells) => {
      for (const [at, column] of columns.entries()) {
        const cell = cells[at];
        if (typeof cell === 'string') column.width = Math.min(60, Math.max(column.width, cell.length + 2));
      }
      if (piece.push(cells.map((cell) => typed(cell, language))) === ROWS_PER_PIECE)
        pieces.push(serialize(piece.splice(0)));
    });
    const sheet = name?.replace(/[[\]/\\:*?']/g, ' ').slice(0, 31);
    packed.push({ sheet, columns, pieces: [...pieces, serialize(piece)] });
  }
  return Buffer.from(await inThread<Uint8Array>('pack-worker', packed));
}

function typed(cell: Cell, language: Language): WorkbookCell {
  if (cell === null || cell === undefined || cell === '') return null;
  if (typeof cell === 'string') return { value: cell.slice(0, MAX_CELL_LENGTH), format: '@' };
  if (typeof cell === 'number') return { value: cell };
  if ('date' in cell) return { value: new Date(`${cell.date}T00:00Z`), format: DATE_FORMATS[language] };
  if ('time' in cell) return { value: Date.parse(`1970-01-01T${cell.time}Z`) / 86_400_000, format: 'hh:mm' };
  return { value: new Date(`${wallClock(cell)}Z`), format: `${DATE_FORMATS[language]} hh:mm` };
}
