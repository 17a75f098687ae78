import { readdir } from 'node:fs/promises';
import type { Migration } from '../platform/database/migrate.ts';

const FOLDER = new URL('.', import.meta.url);
const files = (await readdir(FOLDER)).filter((file) => /^\d{4}-/.test(file)).sort();

/** This folder's numbered files, in the order they are applied. */
export const MIGRATIONS: readonly Migration[] = await Promise.all(
  files.map(async (file) => ((await import(new URL(file, FOLDER).href)) as { default: Migration }).default),
);
