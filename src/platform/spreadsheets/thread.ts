import { once } from 'node:events';
import { startWorker } from '../worker-thread.ts';

const HEAP_MB = 1024;
/** Many times what the largest file takes. A thread that never answers would hold up every later file. */
const PATIENCE_MS = 180_000;

let queue: Promise<unknown> = Promise.resolve();

/**
 * Gives a module of this folder a thread, and waits for its one message: a large workbook takes seconds that bookings
 * cannot spare. Threads take turns, and one that outgrows its heap ends alone, with ERR_WORKER_OUT_OF_MEMORY.
 */
export function inThread<Output>(module: string, workerData: unknown): Promise<Output> {
  const result = queue.then(async () => {
    const resourceLimits = { maxOldGenerationSizeMb: HEAP_MB };
    const worker = startWorker(module, import.meta.url, { workerData, resourceLimits });
    try {
      const [output] = (await once(worker, 'message', { signal: AbortSignal.timeout(PATIENCE_MS) })) as [Output];
      return output;
    } finally {
      await worker.terminate();
    }
  });
  queue = result.catch(() => undefined);
  return result;
}
