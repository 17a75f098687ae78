import { type ChildProcess, fork } from 'node:child_process';
import { Worker, type WorkerOptions } from 'node:worker_threads';

/** Starts the module `name` that lies beside the caller: `startWorker('worker', import.meta.url)`. */
export function startWorker(name: string, callerUrl: string, options: WorkerOptions = {}): Worker {
  if (!callerUrl.endsWith('.ts')) return new Worker(new URL(`${name}.js`, callerUrl), options);
  // Running from source: a thread does not inherit the loader that reads TypeScript.
  const module = JSON.stringify(new URL(`${name}.ts`, callerUrl));
  const start = `import('tsx/esm/api').then((tsx) => (tsx.register(), import(${module})))`;
  return new Worker(start, { ...options, eval: true });
}

/** The same as a process, for work whose memory should go back to the system when it ends. */
export function startProcess(name: string, callerUrl: string, args: string[]): ChildProcess {
  if (!callerUrl.endsWith('.ts')) return fork(new URL(`${name}.js`, callerUrl), args, { execArgv: [] });
  return fork(new URL(`${name}.ts`, callerUrl), args, { execArgv: ['--import', 'tsx'] });
}
