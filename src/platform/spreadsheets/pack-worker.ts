import { deserialize } from 'node:v8';
import { parentPort, workerData } from 'node:worker_threads';
import writeXlsxFile, { type SheetData } from 'write-excel-file/node';

/** Rows travel in serialized pieces, because copying them in one go would stop the main thread for as long. */
export interface PackedSheet {
  sheet?: string;
  columns: { width: number }[];
  pieces: Uint8Array[];
}

const sheets = (workerData as PackedSheet[]).map(({ pieces, ...options }) => ({
  ...options,
  stickyRowsCount: 1,
  data: pieces.flatMap((piece) => deserialize(piece) as SheetData),
}));
parentPort!.postMessage(await writeXlsxFile(sheets).toBuffer());
