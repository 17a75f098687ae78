import { serialize } from 'node:v8';
import { parentPort, workerData } from 'node:worker_threads';
import { unzipSync, zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import { MAX_ROWS, MAX_UNPACKED_BYTES } from '../../contract/import-limits.ts';
import { HEADING_DEPTH } from './headings.ts';
import { paddedWidths, withZeros } from './leading-zeros.ts';

/** The limit that was passed, or the sheets. Rows travel in serialized pieces, to be taken in one at a time. */
export type Unpacked = 'bytes' | 'rows' | { name: string; pieces: Uint8Array[] }[];

const ROWS_PER_PIECE = 500;
const MAX_CELLS = 30_000_000;

parentPort!.postMessage(await unpack(workerData as Uint8Array));

/** Sizes and rows are counted first, which is many times quicker than reading the cells. */
async function unpack(bytes: Uint8Array): Promise<Unpacked> {
  let size = 0;
  const parts = unzipSync(bytes, { filter: ({ originalSize }) => (size += originalSize) <= MAX_UNPACKED_BYTES });
  if (size > MAX_UNPACKED_BYTES) return 'bytes';
  const widths = paddedWidths(Buffer.from(parts['xl/styles.xml'] ?? []).toString('latin1'));
  for (const name of Object.keys(parts).filter((path) => path.includes('worksheets/'))) {
    const xml = Buffer.from(parts[name]!).toString('latin1');
    if (xml.split('</row>').filter((row) => /<\/(v|is)>/.test(row)).length > MAX_ROWS + HEADING_DEPTH) return 'rows';
    if (areaOf(xml) > MAX_CELLS) return 'bytes';
    // The library reads a cell with #REF! as empty, which would quietly clear a phone or a specialist.
    parts[name] = Buffer.from(withZeros(xml, widths).replaceAll(' t="e"', ' t="str"'), 'latin1');
  }

  return (await readXlsxFile(zipSync(parts, { level: 0 }))).map(({ sheet, data }) => {
    const rows = data.flatMap((cells, at) => (cells.some((cell) => cell !== null) ? { number: at + 1, cells } : []));
    const pieces = [];
    while (rows.length > 0) pieces.push(serialize(rows.splice(0, ROWS_PER_PIECE)));
    return { name: sheet, pieces };
  });
}

/** The library fills the whole rectangle up to the furthest cell, so one stray value far away would take gigabytes. */
function areaOf(xml: string): number {
  let [rows, columns] = [0, 0];
  for (const [, letters, row] of xml.matchAll(/ r="([A-Z]{1,3})(\d+)"[^<>/]*>/g)) {
    rows = Math.max(rows, Number(row));
    columns = Math.max(
      columns,
      [...letters!].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  return rows * columns;
}
