import { once } from 'node:events';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { renameDurably, syncPath } from '../disk.ts';
import { StartError } from '../settings.ts';
import { startProcess } from '../worker-thread.ts';

/** A half-made directory would never open, so it gets its name only when it is whole and on the disk. */
export async function createDirectory(directory: string): Promise<void> {
  const [parent, prefix] = [dirname(directory), `${basename(directory)}.new-`];
  for (const name of await readdir(parent)) {
    if (name.startsWith(prefix)) await rm(join(parent, name), { recursive: true, force: true, maxRetries: 5 });
  }
  const unfinished = await mkdtemp(join(parent, prefix));
  await initialise(unfinished);
  for (const name of [...(await readdir(unfinished, { recursive: true })), '.']) await syncPath(join(unfinished, name));
  await renameDurably(unfinished, directory);
  // DATA_DIR may be new too. Its own parent need not be ours to open.
  await syncPath(dirname(parent)).catch(() => undefined);
}

/** In a process of its own: this takes over 100 MB, which a thread would not give back to the system. */
async function initialise(directory: string): Promise<void> {
  const child = startProcess('initialise', import.meta.url, [directory]);
  let failure = `The embedded database could not be made in ${dirname(directory)}. Check the free memory and disk space.`;
  child.on('message', (message: string) => (failure = message));
  const [status] = (await once(child, 'close')) as [number | null];
  if (status !== 0) throw new StartError(failure);
}
