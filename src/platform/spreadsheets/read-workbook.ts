import { deserialize } from 'node:v8';
import { MAX_UNPACKED_BYTES } from '../../contract/import-limits.ts';
import { Refusal } from '../refusal.ts';
import { badFile, tooManyRows } from './faults.ts';
import type { Grid, GridRow } from './grid.ts';
import { paced } from './pace.ts';
import { inThread } from './thread.ts';
import type { Unpacked } from './unpack-worker.ts';

export async function readWorkbook(bytes: Buffer): Promise<Grid[]> {
  const sheets = await inThread<Unpacked>('unpack-worker', bytes).catch((error: NodeJS.ErrnoException): Unpacked => {
    if (error.code === 'ERR_WORKER_OUT_OF_MEMORY') return 'bytes';
    throw badFile('unreadable');
  });
  if (sheets === 'rows') throw tooManyRows();
  if (sheets === 'bytes') {
    const detail = `A workbook may unpack to ${MAX_UNPACKED_BYTES} bytes, and must have no stray cells far from its table.`;
    throw new Refusal('too_large', { reason: 'unpacked', limit: MAX_UNPACKED_BYTES, detail });
  }
  const grids: Grid[] = [];
  for (const { name, pieces } of sheets) {
    const rows: GridRow[] = [];
    await paced(pieces, (piece) => rows.push(...(deserialize(piece) as GridRow[])));
    grids.push({ name, rows, separated: false });
  }
  return grids;
}
