import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import pg from 'pg';

const endings: (() => Promise<unknown>)[] = [];

/** Runs when the benchmark ends, last registered first. */
export function atEnd(ending: () => Promise<unknown>): void {
  endings.push(ending);
}

export async function endAll(): Promise<void> {
  while (endings.length > 0) await endings.pop()!();
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

/** Starts a Node program that serves on PORT, and waits until it says that it is running. */
export async function startNode(
  args: string[],
  env: Record<string, string>,
): Promise<{ url: string; child: ChildProcess }> {
  const PORT = String(await freePort());
  const child = spawn(process.execPath, args, {
    env: { ...process.env, ...env, PORT },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(child, 'close');
  atEnd(() => (child.kill(), ended));
  await new Promise((resolve, reject) => {
    child.stdout.on('data', (text: Buffer) => {
      if (text.includes('is running')) resolve(undefined);
      else if (text.includes('"level":50')) process.stderr.write(text);
    });
    void ended.then(() => reject(new Error(`${args.join(' ')} ended before it served`)));
  });
  return { url: `http://127.0.0.1:${PORT}`, child };
}

/** Resident memory in MB, as Linux counts it. */
export async function memoryOf(child: ChildProcess, when: 'now' | 'peak' = 'now'): Promise<number> {
  const line = when === 'now' ? /VmRSS:\s+(\d+)/ : /VmHWM:\s+(\d+)/;
  return Number(line.exec(await readFile(`/proc/${child.pid}/status`, 'utf8'))![1]) / 1024;
}

let databases = 0;

export async function newDatabase(): Promise<string> {
  const server = process.env.BENCH_DATABASE_URL!;
  const name = `bench_${process.pid}_${++databases}`;
  await runSql(server, `CREATE DATABASE ${name}`);
  atEnd(() => runSql(server, `DROP DATABASE ${name} WITH (FORCE)`));
  return Object.assign(new URL(server), { pathname: name }).href;
}

export async function runSql<Row extends pg.QueryResultRow>(
  url: string,
  text: string,
  values?: unknown[],
): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query<Row>(text, values)).rows;
  } finally {
    await client.end();
  }
}
