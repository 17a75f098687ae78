import { existsSync, readFileSync } from 'node:fs';
import { cp, mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { pino } from 'pino';
import { MIGRATIONS } from '../../src/migrations/index.ts';
import { Database } from '../../src/platform/database/database.ts';
import { migrate } from '../../src/platform/database/migrate.ts';
import { openEmbedded } from '../../src/platform/embedded/engine.ts';
import { hashOf } from '../../src/platform/ids.ts';
import { aFolder } from './process.ts';

const templates = resolve('.cache');
const template = join(
  templates,
  `embedded-${hashOf(JSON.stringify(MIGRATIONS) + readFileSync('package.json')).slice(0, 16)}`,
);

/** A DATA_DIR that holds an empty, migrated database. Copying one is several seconds quicker than making it. */
export async function anEmbeddedDatabase(cleanUp) {
  if (!existsSync(template)) await makeTemplate();
  const dataDir = await aFolder(cleanUp);
  await cp(template, dataDir, { recursive: true });
  return dataDir;
}

async function makeTemplate() {
  await mkdir(templates, { recursive: true });
  const made = await mkdtemp(`${template}-`);
  const database = new Database(await openEmbedded(made, console.error), pino({ level: 'silent' }));
  await migrate(database, MIGRATIONS).finally(() => database.close());
  // Another worker may have finished first.
  await rename(made, template).catch(() => rm(made, { recursive: true }));
}

/** The setting that makes a server process load `preloads/NAME.cjs` first, in its worker threads too. */
export function preloading(name) {
  return { NODE_OPTIONS: `--require="${import.meta.dirname}/preloads/${name}.cjs"` };
}
