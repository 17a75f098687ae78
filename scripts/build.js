// Installs and builds into dist/, unless what is there was built from these very sources.
// It reports on stderr, because `npm pack` runs it and scripts read that command's output.
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { install } from './install.js';
import { mustRun, ROOT, tool } from './run.js';

const STAMP = join(ROOT, 'dist', '.built-from');

await install();
const sources = hashOfSources();
if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== sources) {
  console.error('Building…');
  rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
  await Promise.all([
    // Types are checked by `npm test`; a start should not wait for that.
    mustRun([...tool('typescript', 'tsc'), '--noCheck']),
    mustRun([...tool('vite'), 'build'], { env: { ...process.env, NODE_ENV: 'production' } }),
  ]);
  chmodSync(join(ROOT, 'dist', 'cli.js'), 0o755);
  writeFileSync(STAMP, sources);
}

function hashOfSources() {
  const inside = (folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(folder, name));
  const hash = createHash('sha256');
  for (const path of [
    'package-lock.json',
    'tsconfig.json',
    'vite.config.ts',
    ...inside('src'),
    ...inside('web'),
  ].sort()) {
    if (statSync(join(ROOT, path)).isFile()) hash.update(path).update(readFileSync(join(ROOT, path)));
  }
  return hash.digest('hex');
}
