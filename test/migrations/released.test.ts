import { readdir, readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { MIGRATIONS } from '../../src/migrations/index.ts';
import { hashOf } from '../../src/platform/ids.ts';

// A database records only a migration's name, so a change to one that has run would never reach it.
// Add a line for each new file when a version is released, and never change one.
const RELEASED = {
  // 0.1.0
  '0001-platform.ts': '96414883b2a36ef6',
  '0002-people.ts': 'd0b47f42f440d955',
  '0003-catalogue.ts': 'd24d13c7262f20a1',
  '0004-seats.ts': '9d3ee4308f157602',
  '0005-payments.ts': '6121c6f5b5e1454e',
  '0006-notices.ts': '8b6f6c0cca473ba1',
  '0007-integrations.ts': 'c6526652d1d19922',
  '0008-desk.ts': '1677b656aeee7c74',
  '0009-privacy.ts': '1f9eccc971da35dc',
};

const folder = new URL('../../src/migrations/', import.meta.url);

test('released migrations are unchanged, and come before all others', async () => {
  const first = (await readdir(folder)).sort().slice(0, Object.keys(RELEASED).length);
  const checksums = await Promise.all(
    first.map(async (file) => [file, hashOf(await readFile(new URL(file, folder), 'utf8')).slice(0, 16)]),
  );
  expect(Object.fromEntries(checksums)).toEqual(RELEASED);
});

test('each migration has a number of its own, and is named as its file', async () => {
  const files = (await readdir(folder)).filter((file) => file !== 'index.ts').sort();
  expect(MIGRATIONS.map(({ name }) => `${name}.ts`)).toEqual(files.map((file) => file.slice(5)));
  expect(new Set(files.map((file) => file.slice(0, 4))).size).toBe(files.length);
});
