import { serialize } from 'node:v8';
import { parentPort, workerData } from 'node:worker_threads';
import { unzipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import { MAX_ROWS, MAX_UNPACKED_BYTES } from '../../contract/import-limits.ts';
import { HEADING_DEPTH } from './headings.ts';

/** The limit that was passed, or the sheets. Rows travel in serialized pieces, to be taken in one at a time. */
export type Unpacked = 'bytes' | 'rows' | { name: string; pieces: Uint8Array[] }[];

const ROWS_PER_PIECE = 500;

const bytes = workerData as Uint8Array;
parentPort!.postMessage(limitPassed() ?? (await readSheets()));

/** Counting is many times quicker than reading the cells. */
function limitPassed(): Unpacked | undefined {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter: ({ name, originalSize }) => (size += originalSize) <= MAX_UNPACKED_BYTES && name.includes('worksheets/'),
  });
  if (size > MAX_UNPACKED_BYTES) return 'bytes';
  for (const part of Object.values(parts)) {
    const rows = Buffer.from(part).toString('latin1').split('</row>');
    if (rows.filter((row) => /<\/(v|is)>/.test(row)).length > MAX_ROWS + HEADING_DEPTH) return 'rows';
  }
  return undefined;
}

async function readSheets(): Promise<Unpacked> {
  return (await readXlsxFile(bytes)).map(({ sheet, data }) => {
    const rows = data.flatMap((cells, at) => (cells.some((cell) => cell !== null) ? { number: at + 1, cells } : []));
    const pieces = [];
    while (rows.length > 0) pieces.push(serialize(rows.splice(0, ROWS_PER_PIECE)));
    return { name: sheet, pieces };
  });
}
