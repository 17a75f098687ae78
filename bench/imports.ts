// Both imports at 10,000 and 100,000 rows in both formats, their peak memory, and how long a visitor's booking takes meanwhile.
import { setTimeout as sleep } from 'node:timers/promises';
import { openEvent, seedPeople, tokenOf } from './harness/crowd.ts';
import { asWorkbook, rosterFile, scheduleFile } from './harness/files.ts';
import { median, report, reportRatio, ROUNDS, timed } from './harness/load.ts';
import { endAll, memoryOf } from './harness/processes.ts';
import { startProduct } from './harness/product.ts';

const VISITORS = 2000;

const IMPORTS = {
  schedule: {
    path: (eventId: string) => `/events/${eventId}/imports/schedule`,
    file: (rows: number) => scheduleFile(rows, 1),
  },
  roster: { path: () => '/imports/people', file: rosterFile },
};

const FORMATS = { CSV: (file: Buffer) => file, XLSX: asWorkbook };

type Import = (typeof IMPORTS)[keyof typeof IMPORTS];
type Run = { ms: number; waits: number[]; peak: number };

export default async function imports(): Promise<void> {
  for (const [name, { path, file }] of Object.entries(IMPORTS))
    for (const [format, saveAs] of Object.entries(FORMATS))
      await measure(`${name}, ${format}`, { path, file: (rows) => saveAs(file(rows)) });
}

async function measure(name: string, kind: Import): Promise<void> {
  const runs = new Map<number, Run[]>([10_000, 100_000].map((rows) => [rows, []]));
  for (let round = 0; round < Math.min(ROUNDS, 3); round++)
    for (const [rows, results] of runs) results.push(await importOnce(kind, rows));
  const [small, large] = [...runs].map(([rows, results]) => {
    const ms = median(results.map((run) => run.ms));
    const waits = results.flatMap((run) => run.waits);
    const booking = `a booking meanwhile: ${median(waits).toFixed(0)} ms, at worst ${Math.max(...waits).toFixed(0)} ms`;
    const peak = Math.max(...results.map((run) => run.peak));
    report(
      `${name}, ${rows} rows`,
      `${(ms / 1000).toFixed(1)} s; ${peak.toFixed(0)} MB at the peak (target ≤ 700); ${booking}`,
    );
    return ms;
  });
  reportRatio(`${name}: ten times the rows`, large!, small!, '≤ 12');
}

/** Into a new installation, while visitors book the same event, ten a second. */
async function importOnce({ path, file }: Import, rows: number): Promise<Run> {
  const product = await startProduct({ seed: (pool) => seedPeople(pool, VISITORS) });
  const { id, slotIds, consentVersionId } = await openEvent(product, 1, VISITORS);
  const bytes = file(rows);
  // The first file of a process also pays for loading the readers.
  await product.call('POST', `${path(id)}?dryRun=true`, file(10));

  let importing = true;
  const waits: number[] = [];
  const book = async (): Promise<void> => {
    for (let person = 0; importing && person < VISITORS; person++) {
      waits.push(
        await timed(() => product.call('POST', '/bookings', { slotId: slotIds[0], consentVersionId }, tokenOf(person))),
      );
      await sleep(100);
    }
  };
  const [ms] = await Promise.all([
    timed(() => product.call('POST', path(id), bytes)).finally(() => (importing = false)),
    book(),
  ]);
  const peak = await memoryOf(product.child, 'peak');
  await endAll();
  return { ms, waits, peak };
}
