import iconv from 'iconv-lite';
import Papa from 'papaparse';
import { HEADING_DEPTH } from '../../contract/file-layout.ts';
import { MAX_COLUMNS } from '../../contract/import-limits.ts';
import { badFile, Faults } from './faults.ts';
import type { Grid, GridRow } from './grid.ts';
import { bare } from './headings.ts';
import { cellCounter, MAX_SHEET_ROWS, tooManyRows } from './size-limits.ts';

/** With the DOS and Mac code pages among them, some Windows-1251 files are taken for those and garbled. */
const ENCODINGS = ['utf-8', 'utf-16', 'windows-1251', 'windows-1252'];
const SEPARATORS = [';', ',', '\t', '|'];
const TOP = 64 * 1024;
const ENDLESS_LINE = /^.{100000}/m;

export async function decode(bytes: Buffer): Promise<string> {
  if (bytes.length === 0) return '';
  const { chardet } = await import('jschardet');
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length });
  if (!encoding) throw badFile('unreadable');
  return iconv.decode(bytes, encoding);
}

/** Bitrix24 and other web programs export a page with a table, or Excel's XML, under the name `.xls`. */
export function isMarkup(text: string): boolean {
  return /^\s*<(\?xml|!doctype|!--|html|head|meta|style|body|table)\b/i.test(text);
}

/** `headings` are the bare ones that the import knows. */
export function readCsv(written: string, headings: ReadonlySet<string>): Grid {
  const text = written.replace(/\r\n?/g, '\n');
  if (ENDLESS_LINE.test(text)) throw badFile('unreadable');
  const delimiter = separatorOf(text, headings);
  // People type a space after the separator, which would hide the quotation mark that follows it.
  const quotedCell = new RegExp(`(^|[${delimiter}]) *((?:"[^"]*"){1,1000})`, 'gm');
  return { name: '', hidden: false, rows: split(text.replace(quotedCell, '$1$2'), delimiter), separated: true };
}

/**
 * The one that reveals the most headings: counting signs would be misled by a title, or by commas in names.
 * Where no heading is known, the one that splits the most rows.
 */
function separatorOf(text: string, headings: ReadonlySet<string>): string {
  const scores = SEPARATORS.map((delimiter) => {
    const options = { delimiter, skipEmptyLines: 'greedy' } as const;
    const rows = Papa.parse<string[]>(text.slice(0, TOP), options).data.slice(0, HEADING_DEPTH);
    const tabular = rows.filter((cells) => cells.length > 1);
    const known = Math.max(0, ...tabular.map((cells) => cells.filter((cell) => headings.has(bare(cell))).length));
    return known * HEADING_DEPTH + tabular.length;
  });
  return SEPARATORS[scores.indexOf(Math.max(...scores))]!;
}

function split(text: string, delimiter: string): GridRow[] {
  const rows: GridRow[] = [];
  const count = cellCounter();
  let number = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    // The fast mode splits the whole text into lines before the first is seen.
    fastMode: false,
    step({ data, errors }) {
      number++;
      if (errors.length > 0) throw new Faults().add(number, '', 'broken_quotes').refusal();
      const width = data.findLastIndex((cell) => cell.trim()) + 1;
      count(width);
      // Empty headings at the end of their row still say how many cells a row may have.
      const cells = data.slice(0, rows.length < HEADING_DEPTH ? MAX_COLUMNS : width);
      if (width > 0 && rows.push({ number, cells }) > MAX_SHEET_ROWS) throw tooManyRows();
    },
  });
  return rows;
}
