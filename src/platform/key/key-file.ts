import { appendFile, mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { syncPath } from '../disk.ts';
import { KEY_TEXT } from '../settings.ts';

export const KEY_FILE = 'secret.key';

/** The keys in a folder's file, oldest first. A file that cannot be read counts as none, and the key as not found. */
export async function readKeyFile(folder: string): Promise<string[]> {
  const text = await readFile(join(folder, KEY_FILE), 'utf8').catch(() => '');
  return text.split(/\s+/).filter((line) => KEY_TEXT.test(line));
}

/** A key that is there already stays: some backup may need it. */
export async function addToKeyFile(folder: string, key: string): Promise<void> {
  const file = join(folder, KEY_FILE);
  const kept = await readKeyFile(folder);
  if (kept.includes(key)) return;
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await appendFile(file, `${kept.length > 0 ? '\n' : ''}${key}\n`, { mode: 0o600, flush: true });
  await syncPath(folder);
}
