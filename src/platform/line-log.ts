import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { appendFile, mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Logger } from 'pino';
import type { z } from 'zod';
import { renameDurably, syncPath } from './disk.ts';
import type { Settings } from './settings.ts';

// Files of JSON lines beside the backups. They outlive the database, and tell a restore what happened after its backup.

export function backupFolder({ DATA_DIR }: Settings): string {
  return join(DATA_DIR, 'backups');
}

/** For a write that follows a change which is made already, or that must not keep the service from starting. */
export function orWarn(log: Logger, writing: Promise<void>): Promise<void> {
  return writing.catch((error: unknown) => log.warn({ err: error }, 'could not write a log in DATA_DIR/backups'));
}

/** They are on the disk when it returns. */
export async function appendLines(file: string, lines: unknown[]): Promise<void> {
  if (lines.length === 0) return;
  const isNew = !existsSync(file);
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  // The line break comes first, so that a line torn by a crash cannot spoil the next.
  await appendFile(file, `\n${lines.map((line) => JSON.stringify(line)).join('\n')}\n`, { mode: 0o600, flush: true });
  if (isNew) await syncPath(dirname(file));
}

export async function replaceLines(file: string, lines: unknown[]): Promise<void> {
  const unfinished = `${file}.${randomUUID()}`;
  await appendLines(unfinished, lines);
  await renameDurably(unfinished, file);
}

export async function readLines<Line>(
  file: string,
  schema: z.ZodType<Line>,
): Promise<{ lines: Line[]; unreadable: number }> {
  const texts = (existsSync(file) ? await readFile(file, 'utf8') : '').split('\n').filter((text) => text.trim());
  const lines = texts.flatMap((text) => {
    try {
      return [schema.parse(JSON.parse(text))];
    } catch {
      return [];
    }
  });
  return { lines, unreadable: texts.length - lines.length };
}
