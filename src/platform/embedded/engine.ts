import { existsSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Engine } from '../database/database.ts';
import { renameDurably, syncPath } from '../disk.ts';
import type { StartError } from '../settings.ts';
import { lockDirectory } from './lock.ts';
import { startThread } from './thread.ts';
import { WorkerSocket } from './worker-socket.ts';

/** Long enough to sit out a backup, which holds the only session. */
const WAIT_FOR_SESSION_MS = 60_000;

export function embeddedDirectory(dataDir: string): string {
  return join(dataDir, 'database');
}

/** `onFailure` is called if the database stops by itself. Nothing can be served after that, so end the process. */
export async function openEmbedded(dataDir: string, onFailure: (failure: StartError) => void): Promise<Engine> {
  const unlock = lockDirectory(dataDir);
  try {
    const directory = embeddedDirectory(dataDir);
    if (!existsSync(directory)) await create(directory);
    const thread = await startThread(directory);
    void thread.failed.then(onFailure);
    return {
      kind: 'embedded',
      connection: {
        stream: () => new WorkerSocket(thread.worker),
        user: 'postgres',
        database: 'postgres',
        ssl: false,
        max: 1,
        idleTimeoutMillis: 0,
        connectionTimeoutMillis: WAIT_FOR_SESSION_MS,
      },
      close: () => thread.close().finally(unlock),
    };
  } catch (error) {
    unlock();
    throw error;
  }
}

/** A half-made directory would never open, so it gets its name only when it is whole and on the disk. */
async function create(directory: string): Promise<void> {
  const unfinished = `${directory}.new`;
  await rm(unfinished, { recursive: true, force: true });
  await mkdir(unfinished, { mode: 0o700 });
  await (await startThread(unfinished)).close();
  const names = await readdir(unfinished, { recursive: true });
  for (const name of [...names, '.']) await syncPath(join(unfinished, name));
  await renameDurably(unfinished, directory);
  await syncPath(dirname(dirname(directory))).catch(() => undefined);
}
