import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdir, open, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { waitForLock } from 'fs-native-extensions';

const root = fileURLToPath(new URL('../..', import.meta.url));
const stamp = join(root, 'dist/web/.sources');
let building;

/** Builds the web app unless dist/web was built from these very sources. Workers take turns. */
export function ensureWebBuild() {
  // `npm test` sets TEST_CLI once it has built everything.
  if (process.env.TEST_CLI) return undefined;
  return (building ??= build());
}

async function build() {
  await mkdir(join(root, '.cache'), { recursive: true });
  const lock = await open(join(root, '.cache/web-build.lock'), 'a+');
  try {
    await waitForLock(lock.fd);
    const sources = await hashOfSources();
    if (sources === (await readFile(stamp, 'utf8').catch(() => ''))) return;
    await promisify(execFile)(process.execPath, ['node_modules/vite/bin/vite.js', 'build', '--logLevel=error'], {
      cwd: root,
      env: { ...process.env, NODE_ENV: 'production' },
    });
    await writeFile(stamp, sources);
  } finally {
    await lock.close();
  }
}

async function hashOfSources() {
  const files = ['vite.config.ts', 'package-lock.json'].map((name) => join(root, name));
  for (const folder of ['web', 'src/contract']) {
    const entries = await readdir(join(root, folder), { recursive: true, withFileTypes: true });
    files.push(...entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name)));
  }
  const hash = createHash('sha256');
  for (const file of files.sort()) hash.update(file).update(await readFile(file));
  return hash.digest('hex');
}
