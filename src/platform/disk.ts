import { open, rename } from 'node:fs/promises';
import { dirname } from 'node:path';

/** Gives a file or folder that is already synced its final name, so that a power cut leaves all of it or none. */
export async function renameDurably(from: string, to: string): Promise<void> {
  await rename(from, to);
  await syncPath(dirname(to));
}

export async function syncPath(path: string): Promise<void> {
  // Windows syncs neither a folder nor a file that is open only for reading.
  const windows = process.platform === 'win32';
  const handle = await open(path, windows ? 'r+' : 'r');
  try {
    if (!windows || (await handle.stat()).isFile()) await handle.sync();
  } finally {
    await handle.close();
  }
}
