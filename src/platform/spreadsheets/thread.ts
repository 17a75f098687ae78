import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

const HEAP_MB = 1024;

let queue: Promise<unknown> = Promise.resolve();

/**
 * Runs a task in a thread of its own, since a large workbook takes seconds that bookings cannot spare. Tasks take
 * turns, and one that outgrows its heap ends alone, with ERR_WORKER_OUT_OF_MEMORY.
 *
 * The task is sent as source text, so it may use only its arguments and globals, and may define no named function.
 */
export function inThread<Input, Output>(
  task: (load: NodeJS.Require, input: Input) => Promise<Output>,
  input: Input,
): Promise<Output> {
  const source = `
    const { parentPort, workerData } = process.getBuiltinModule('node:worker_threads');
    const load = process.getBuiltinModule('node:module').createRequire(workerData.from);
    (${task.toString()})(load, workerData.input).then((output) => parentPort.postMessage(output));`;
  const run = async (): Promise<Output> => {
    const worker = new Worker(source, {
      eval: true,
      execArgv: [],
      workerData: { from: import.meta.url, input },
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
    });
    try {
      const [output] = (await once(worker, 'message')) as [Output];
      return output;
    } finally {
      await worker.terminate();
    }
  };
  const result = queue.then(run);
  queue = result.catch(() => undefined);
  return result;
}
