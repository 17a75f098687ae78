// Writes this release's backup with every kind of record, which the tests of every later release must open.
import { join } from 'node:path';
import { readJson, ROOT, run } from './run.js';

const { version } = readJson(join(ROOT, 'package.json'));
const { ok } = await run([process.execPath, 'scripts/test.js', 'test/operations/backup', '-t', 'comes back exactly'], {
  env: { ...process.env, SAMPLE_BACKUP: `${version}.backup` },
});
process.exit(ok ? 0 : 1);
