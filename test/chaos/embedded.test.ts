import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pino } from 'pino';
import { expect, test } from 'vitest';
import { Database } from '../../src/platform/database/database.ts';
import { openEmbedded } from '../../src/platform/embedded/engine.ts';
import { anEmbeddedDatabase, preloading } from '../support/embedded.ts';
import { startServer } from '../support/process.ts';
import { check, readState } from './checker.ts';
import { LONG_ENOUGH, setTheStage, startCrowd, STEPS } from './crowd.ts';

const STEPS_PER_FAULT = 200;

test('the embedded database keeps every promise through kill -9 and a full disk', LONG_ENOUGH, async () => {
  const DATA_DIR = await anEmbeddedDatabase();
  const FULL_WHEN = join(DATA_DIR, 'full');
  let server = await startServer({ env: { DATA_DIR, FULL_WHEN, ...preloading('full-disk') } });
  const crowd = startCrowd([server.url], await setTheStage(server));
  do {
    await crowd.after(STEPS_PER_FAULT);
    await server.stop('SIGKILL');
    server = await startServer({ env: server.env });

    await crowd.after(STEPS_PER_FAULT);
    await writeFile(FULL_WHEN, '');
    expect(await server.ended).toBe(1);
    expect(server.output()).toMatch(/The disk that holds .* is full/);
    await rm(FULL_WHEN);
    server = await startServer({ env: server.env });
  } while (crowd.steps < STEPS);
  const told = await crowd.finish();
  await server.stop('SIGKILL');

  const database = new Database(await openEmbedded(DATA_DIR, expect.unreachable), pino({ level: 'silent' }));
  const state = await readState(database.pool).finally(() => database.close());
  expect(check(told, state)).toEqual([]);
  expect(told.bookings.size).toBeGreaterThan(20);
});
