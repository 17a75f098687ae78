import { existsSync, readdirSync } from 'node:fs';
import { cp, mkdir, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Database } from '../../src/platform/database/database.ts';
import { askServer, listenForCommands } from '../../src/platform/embedded/control-socket.ts';
import { openEmbedded } from '../../src/platform/embedded/engine.ts';
import { scheduleUpkeep } from '../../src/platform/embedded/upkeep.ts';
import { anEvent, aPerson } from '../support/builders.ts';
import { anEmbeddedDatabase, preloading } from '../support/embedded.ts';
import { aFolder, slotkeeper, startServer } from '../support/process.ts';

const namesIn = async (server) => (await server.admin.ok.get('/people')).items.map((person) => person.name).sort();

async function open(dataDir) {
  const database = new Database(await openEmbedded(dataDir, expect.unreachable), pino({ level: 'silent' }));
  onTestFinished(() => database.close());
  return database.pool;
}

test('a power cut, which keeps only what was synced, loses no commit', async () => {
  const DATA_DIR = await anEmbeddedDatabase();
  const SYNCED_DIR = await aFolder();
  await cp(DATA_DIR, SYNCED_DIR, { recursive: true });
  const server = await startServer({ env: { DATA_DIR, SYNCED_DIR, ...preloading('synced-only') } });
  for (const name of ['Anna', 'Boris', 'Vera']) await server.admin.ok.post('/people', { name });
  await server.stop('SIGKILL');

  expect(await namesIn(await startServer({ env: { DATA_DIR: SYNCED_DIR } }))).toEqual(['Anna', 'Boris', 'Vera']);
});

test('a kill during the first start harms nothing, and a second process is told who has the directory', async () => {
  const DATA_DIR = await aFolder();
  const killed = slotkeeper(['serve'], { DATA_DIR, PORT: '0' });
  const halfMade = () => readdirSync(DATA_DIR).some((name) => existsSync(join(DATA_DIR, name, 'PG_VERSION')));
  await vi.waitUntil(halfMade, { timeout: 100_000, interval: 5 });
  killed.child.kill('SIGKILL');
  await killed;
  expect(existsSync(join(DATA_DIR, 'database'))).toBe(false);

  const server = await startServer({ env: { DATA_DIR } });
  expect(readdirSync(DATA_DIR).filter((name) => name.includes('.new'))).toEqual([]);
  expect(await slotkeeper(['serve'], { DATA_DIR, PORT: '0' })).toEqual({
    status: 1,
    output: expect.stringContaining(`is in use by process ${server.child.pid} on`),
  });
  expect((await server.admin.post('/people', { name: 'Anna' })).status).toBe(201);
});

test('a new connection inherits neither the transaction nor the prepared statements of a lost one', async () => {
  const pool = await open(await anEmbeddedDatabase());
  const statement = { name: 'count', text: 'SELECT count(*) FROM teams' };
  const lost = await pool.connect();
  await lost.query(statement);
  await lost.query(`BEGIN; INSERT INTO teams (id, name) VALUES (gen_random_uuid(), 'Never committed')`);
  lost.release(true);

  expect((await pool.query(statement)).rows).toEqual([{ count: 0 }]);
});

test('a booking for which there is no room answers that it may be tried again', async () => {
  const DATA_DIR = await anEmbeddedDatabase();
  const database = new Database(await openEmbedded(DATA_DIR, expect.unreachable), pino({ level: 'silent' }));
  await database.pool.query(`
    CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
    CREATE TRIGGER no_room BEFORE INSERT ON bookings FOR EACH ROW EXECUTE FUNCTION no_room()`);
  await database.close();
  const server = await startServer({ env: { DATA_DIR } });
  const slot = await (await anEvent(server)).slot();
  const answer = await (await aPerson(server)).post('/bookings', { slotId: slot.id });
  expect(answer).toMatchObject({ status: 503, body: { code: 'busy' } });
});

test('upkeep vacuums a table full of dead rows and takes a checkpoint', async () => {
  const pool = await open(await anEmbeddedDatabase());
  const jobs = [];
  scheduleUpkeep({ every: (_name, _intervalMs, work) => jobs.push(work) }, pool);
  const state = async () => {
    await pool.query('SELECT pg_stat_force_next_flush()');
    const { rows } = await pool.query(`
      SELECT pg_relation_size('teams') AS bytes, (SELECT redo_lsn - '0/0' FROM pg_control_checkpoint()) AS checkpoint`);
    return rows[0];
  };
  await pool.query(`INSERT INTO teams (id, name) SELECT gen_random_uuid(), n FROM generate_series(1, 3000) AS n`);
  await pool.query('DELETE FROM teams');
  const before = await state();
  for (const work of jobs) await work();

  const after = await state();
  expect(before.bytes).toBeGreaterThan(0);
  expect(after.bytes).toBe(0);
  expect(after.checkpoint).toBeGreaterThan(before.checkpoint);
});

test('a directory made by another major version is refused with the way across', async () => {
  const dataDir = await anEmbeddedDatabase();
  await writeFile(join(dataDir, 'database', 'PG_VERSION'), '16\n');
  await expect(open(dataDir)).rejects.toThrow(/another version of the embedded engine.*slotkeeper backup/);
});

test('the socket for shell commands is its owner’s alone, and works however long DATA_DIR is', async () => {
  const dataDir = join(await aFolder(), 'long'.repeat(40));
  await mkdir(dataDir);
  expect(await askServer(dataDir, 1)).toBeNull();
  const stop = await listenForCommands(dataDir, async (number) => number + 1);

  expect(await askServer(dataDir, 1)).toEqual({ answer: 2 });
  for (const path of ['control', 'control/slotkeeper.sock']) {
    expect((await stat(join(dataDir, path))).mode & 0o077).toBe(0);
  }
  await stop();
  expect(await askServer(dataDir, 1)).toBeNull();
});
