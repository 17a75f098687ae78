import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import Papa from 'papaparse';
import { MAX_ROWS } from '../../contract/import-limits.ts';
import { badFile, Faults, tooManyRows } from './faults.ts';
import type { Grid, GridRow } from './grid.ts';
import { type Columns, findHeader, HEADING_DEPTH } from './headings.ts';

const ENCODINGS = ['utf-8', 'utf-16', 'windows-1251', 'windows-1252'];
const SEPARATORS = [';', ',', '\t', '|'];
const PIECE = 64 * 1024;
const ENDLESS_LINE = /^.{100000}/m;

export async function readCsv(bytes: Buffer, columns: Columns): Promise<Grid> {
  const text = (await decode(bytes)).replace(/\r\n?/g, '\n');
  if (ENDLESS_LINE.test(text)) throw badFile('unreadable');
  const delimiter = separatorOf(text, columns);
  // People type a space after the separator, which would hide the quotation mark that follows it.
  const quotedCell = new RegExp(`(^|[${delimiter}]) *((?:"[^"]*"){1,1000})`, 'gm');
  return { name: '', rows: await split(text.replace(quotedCell, '$1$2'), delimiter), separated: true };
}

async function decode(bytes: Buffer): Promise<string> {
  const { detect } = await import('jschardet');
  try {
    return new TextDecoder(detect(bytes, { detectEncodings: ENCODINGS }).encoding!, { fatal: true }).decode(bytes);
  } catch {
    throw badFile('unreadable');
  }
}

/** The one that reveals the most headings. Counting signs would be misled by a title, or by commas in names. */
function separatorOf(text: string, columns: Columns): string {
  const top = text.slice(0, PIECE);
  const known = SEPARATORS.map(
    (delimiter) => findHeader(Papa.parse<string[]>(top, { delimiter, skipEmptyLines: 'greedy' }).data, columns).known,
  );
  return SEPARATORS[known.indexOf(Math.max(...known))]!;
}

function split(text: string, delimiter: string): Promise<GridRow[]> {
  const rows: GridRow[] = [];
  let number = 0;
  return new Promise((resolve, reject) => {
    const source = Readable.from(pieces(text));
    Papa.parse<string[]>(source, {
      delimiter,
      newline: '\n',
      step({ data: cells, errors }, parser) {
        number++;
        if (cells.some((cell) => cell.trim())) rows.push({ number, cells });
        if (errors.length === 0 && rows.length <= MAX_ROWS + HEADING_DEPTH) return;
        reject(errors.length > 0 ? new Faults().add(number, '', 'broken_quotes').refusal() : tooManyRows());
        parser.abort();
        source.destroy();
      },
      complete: () => resolve(rows),
      error: reject,
    });
  });
}

/** Whole lines, with a pause after each piece in which other requests are served. */
async function* pieces(text: string): AsyncGenerator<string> {
  for (let from = 0, to; from < text.length; from = to) {
    to = text.indexOf('\n', from + PIECE) + 1 || text.length;
    yield text.slice(from, to);
    await setImmediate();
  }
}
