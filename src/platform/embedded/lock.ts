import { closeSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { StartError } from '../settings.ts';

/**
 * Two processes in one directory corrupt it. The lock is the kernel's, so it ends with its process however that
 * dies, and nobody ever has to judge that it is stale. Returns what releases it.
 */
export function lockDirectory(dataDir: string): () => void {
  const file = openLockFile(dataDir);
  // A file of its own, because on Windows a locked file cannot be read.
  const holderFile = join(dataDir, 'database.holder');
  if (!tryLock(file)) {
    closeSync(file);
    const holder = readFileSync(holderFile, { encoding: 'utf8', flag: 'a+' }) || 'another process';
    throw new StartError(`The database in ${dataDir} is in use by ${holder}. Stop it first, or set another DATA_DIR.`);
  }
  try {
    writeFileSync(holderFile, `process ${process.pid} on ${hostname()}`);
  } catch (error) {
    closeSync(file);
    throw unwritable(dataDir, error);
  }
  return () => closeSync(file);
}

function openLockFile(dataDir: string): number {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    return openSync(join(dataDir, 'database.lock'), 'a+', 0o600);
  } catch (error) {
    throw unwritable(dataDir, error);
  }
}

function unwritable(dataDir: string, error: unknown): StartError {
  const { code } = error as NodeJS.ErrnoException;
  return new StartError(
    `The setting DATA_DIR is wrong: ${dataDir} cannot be written to (${code}). Give a folder that this user owns, on a disk with free space.`,
  );
}
