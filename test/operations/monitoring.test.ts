import { rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import pg from 'pg';
import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import { anEvent, aPerson } from '../support/builders.ts';
import { anEmbeddedDatabase } from '../support/embedded.ts';
import { startServer } from '../support/process.ts';
import { startSmtp } from '../support/smtp.ts';
import { startWorld } from '../support/world.ts';

const METRICS_TOKEN = 'a-token-that-only-reads-the-metrics';

function scrape(world, token = METRICS_TOKEN) {
  return world.app.platform.server.inject({ url: '/metrics', headers: { authorization: `Bearer ${token}` } });
}

test('metrics need their token, name routes by pattern, and show mail that is stuck', async () => {
  const smtp = await startSmtp();
  const world = await startWorld({ env: { METRICS_TOKEN, ...smtp.env } });
  const anna = await aPerson(world, { email: 'anna@example.com' });
  expect((await scrape(world, anna.token)).statusCode).toBe(401);
  expect((await scrape(world, '')).statusCode).toBe(401);
  expect((await world.as(METRICS_TOKEN).get('/people')).status).toBe(401);
  expect((await scrape(world)).body).toContain('slotkeeper_mail_queued 0');

  await smtp.down();
  const event = await anEvent(world);
  await anna.ok.post('/bookings', { slotId: (await event.slot()).id });
  await world.settle();
  const { body } = await scrape(world);
  expect(body).toContain('slotkeeper_mail_queued 1');
  expect(body).toContain('slotkeeper_mail_down 1');
  expect(body).toContain('_count{method="POST",route="/api/v1/events/:id/slots",status="201"} 1');
  expect(body).not.toContain(event.id);
});

test('without its database an instance is unhealthy, logs failures by request id, and recovers by itself', async () => {
  const lines = [];
  const log = pino({ level: 'error' }, { write: (line) => lines.push(JSON.parse(line)) });
  const world = await startWorld({ env: { METRICS_TOKEN }, log });
  const health = async () => (await world.app.platform.server.inject('/healthz')).statusCode;
  const outside = new pg.Client(process.env.TEST_DATABASE_URL);
  await outside.connect();
  onTestFinished(() => outside.end());
  const name = new URL(world.databaseUrl).pathname.slice(1);
  expect(await health()).toBe(200);

  await outside.query(`ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
  await outside.query('SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = $1', [name]);
  expect(await health()).toBe(503);
  expect((await scrape(world)).body).toContain('slotkeeper_database_up 0');
  const { headers } = await world.admin.get('/people');
  expect(lines.at(-1)).toMatchObject({ reqId: headers['x-request-id'], msg: 'a request failed' });

  await outside.query(`ALTER DATABASE ${name} ALLOW_CONNECTIONS true`);
  expect(await health()).toBe(200);
});

test('an instance whose database is read-only is unhealthy and says to try later, until it can write again', async () => {
  const world = await startWorld({ log: pino({ level: 'silent' }) });
  const health = async () => (world.clock.advance('PT1S'), (await world.app.platform.server.inject('/healthz')).json());
  const outside = new pg.Client(process.env.TEST_DATABASE_URL);
  await outside.connect();
  onTestFinished(() => outside.end());
  const name = new URL(world.databaseUrl).pathname.slice(1);
  expect(await health()).toEqual({ status: 'ok' });

  await outside.query(`ALTER DATABASE ${name} SET default_transaction_read_only = on`);
  await world.app.platform.database.pool.query('SET default_transaction_read_only = on');
  expect(await health()).toMatchObject({ status: 503, reason: 'read_only' });
  expect((await world.admin.post('/teams', { name: 'Club' })).status).toBe(503);

  await outside.query(`ALTER DATABASE ${name} RESET default_transaction_read_only`);
  expect(await health()).toEqual({ status: 'ok' });
  await world.admin.ok.post('/teams', { name: 'Club' });
});

test('on a full disk, where rows can still be rewritten in place, an instance is unhealthy until there is room', async () => {
  const DATA_DIR = await anEmbeddedDatabase();
  const FULL_WHEN = join(DATA_DIR, 'full');
  const NODE_OPTIONS = `--require ${resolve('test/support/preloads/full-disk.cjs')}`;
  const server = await startServer({ env: { DATA_DIR, FULL_WHEN, OVERWRITES_FIT: 'true', NODE_OPTIONS } });
  const health = async () => (await fetch(`${server.url}/healthz`)).json();
  // A checkpoint that meets a full disk stops the process. The first is made at the start, and the next a minute later.
  const checkpoint = async () => (await server.admin.ok.get('/status')).jobs.find(({ name }) => name === 'checkpoint');
  await expect.poll(async () => (await checkpoint()).lastRunAt, { timeout: 30_000 }).not.toBeNull();
  await writeFile(FULL_WHEN, '');
  expect(await health()).toMatchObject({ status: 503, reason: 'disk_full' });
  await rm(FULL_WHEN);
  expect(await health()).toEqual({ status: 'ok' });
}, 120_000);

test('a nightly backup that fails is shown as failing', async () => {
  const world = await startWorld({ env: { BACKUPS_KEPT: '14' } });
  await writeFile(join(world.app.platform.settings.DATA_DIR, 'backups'), 'a file where the folder should be');
  await world.settle();
  world.clock.advance('P1D');
  await expect(world.settle()).rejects.toThrow();

  const { backups, jobs } = await world.admin.ok.get('/status');
  expect(backups).toMatchObject({ files: [], error: expect.stringContaining('EEXIST') });
  expect(jobs.filter((job) => job.failingSince)).toMatchObject([{ name: 'backup' }]);
});
