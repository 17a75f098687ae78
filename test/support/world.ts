import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Temporal } from 'temporal-polyfill';
import { onTestFinished } from 'vitest';
import { createApp } from '../../src/app.ts';
import { MIGRATIONS } from '../../src/migrations/index.ts';
import { Database } from '../../src/platform/database/database.ts';
import { migrate } from '../../src/platform/database/migrate.ts';
import { postgresEngine } from '../../src/platform/database/postgres.ts';
import { findKey } from '../../src/platform/key/installation-key.ts';
import { createLog } from '../../src/platform/log.ts';
import { readSettings } from '../../src/platform/settings.ts';
import { newDatabase } from './database.ts';

export const ADMIN_TOKEN = 'the-administrators-token-for-all-tests';

/** Stands still until it is moved. It starts on the Thursday before the sample health week. */
export function testClock(start = '2027-04-01T09:00:00Z') {
  let now = new Date(start);
  return {
    now: () => now,
    read: async () => now,
    set(instant) {
      now = new Date(instant);
    },
    advance(duration) {
      now = new Date(now.getTime() + Temporal.Duration.from(duration).total('milliseconds'));
    },
  };
}

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

/**
 * One instance of the whole product on a database of its own, closed when the test ends.
 *
 * - `env`: settings.
 * - `listen`: also serve on a loopback port, at `world.url`.
 * - `background`: run jobs by themselves. Otherwise they run only in `world.settle()`.
 * - `connections`: one unless given, like the embedded database, so that using the pool inside a transaction fails.
 * - `databaseUrl` and `clock`: another world's, for a second instance.
 * - `wiring`: passed to `createApp`.
 * - `cleanUp`: registers clean-up elsewhere than at the end of the test, for a world that a whole file shares.
 */
export async function startWorld(options = {}) {
  const {
    listen = false,
    background = false,
    connections = 1,
    clock = testClock(),
    cleanUp = onTestFinished,
  } = options;
  const databaseUrl = options.databaseUrl ?? (await newDatabase({ cleanUp }));
  const dataDir = await mkdtemp(join(tmpdir(), 'slotkeeper-'));
  const settings = readSettings({
    ADMIN_TOKEN,
    DATA_DIR: dataDir,
    DATABASE_URL: databaseUrl,
    LOG_LEVEL: 'error',
    PORT: String(listen ? await freePort() : 3000),
    ...options.env,
  });
  const log = options.log ?? createLog(settings.LOG_LEVEL);
  const database = new Database(postgresEngine(databaseUrl, connections), log);
  const key = await findKey(settings);
  await migrate(database, MIGRATIONS, key).catch((error) => database.close().then(() => Promise.reject(error)));
  const app = await createApp({ settings, log, database, clock, key }, options.wiring);
  const { server, jobs, db } = app.platform;
  let closing;
  const close = () => (closing ??= app.close().then(() => rm(dataDir, { recursive: true, force: true })));
  cleanUp(close);
  if (listen) await server.listen({ host: settings.HOST, port: settings.PORT });
  if (background) await app.start();

  const as = (token) => clientOf(server, token);
  const settle = () => jobs.drain();
  return {
    app,
    db,
    clock,
    databaseUrl,
    url: settings.BASE_URL,
    as,
    admin: as(ADMIN_TOKEN),
    nobody: as(),
    settle,
    close,
  };
}

/**
 * Calls the API under `/api/v1`. `get`, `post`, `put`, `patch` and `delete` give `{status, body, headers, bytes}`;
 * the same under `ok` give the body, and throw unless the call succeeded. A Buffer is sent as a file.
 */
export function clientOf(server, token) {
  const client = { token, ok: {} };
  for (const method of ['get', 'post', 'put', 'patch', 'delete']) {
    client[method] = async (path, payload = method === 'post' ? {} : undefined, headers = {}) => {
      const answer = await server.inject({
        method,
        url: `/api/v1${path}`,
        payload,
        headers: {
          ...(token && { authorization: `Bearer ${token}` }),
          ...(Buffer.isBuffer(payload) && { 'content-type': 'application/octet-stream' }),
          ...headers,
        },
      });
      const body = /json/.test(answer.headers['content-type']) ? answer.json() : answer.body;
      return { status: answer.statusCode, body, headers: answer.headers, bytes: answer.rawPayload };
    };
    client.ok[method] = async (path, ...rest) => {
      const { status, body } = await client[method](path, ...rest);
      if (status >= 300) throw new Error(`${method} ${path} answered ${status}: ${JSON.stringify(body)}`);
      return body;
    };
  }
  return client;
}
