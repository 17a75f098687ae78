import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmod, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { findNginx } from '../../scripts/programs.js';
import { aFolder } from './process.ts';

/** A real nginx with the configuration that we ship, in front of two loopback ports, until the test ends. */
export async function startNginx({ port, path, upstreamPorts: [one, two] }) {
  const folder = await aFolder();
  await chmod(folder, 0o755);
  const shipped = (await readFile('deploy/nginx.conf', 'utf8'))
    .replace('one:3000', `127.0.0.1:${one}`)
    .replace('two:3000', `127.0.0.1:${two}`)
    .replace('listen 80', `listen 127.0.0.1:${port}`)
    .replace('location / ', `location ${path} `);
  const spools = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
  await writeFile(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; error_log stderr crit; events {}
    http { access_log off; ${spools.join(' ')} ${shipped} }`,
  );
  const nginx = spawn(findNginx(), ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'inherit' });
  onTestFinished(() => nginx.kill('SIGKILL') && once(nginx, 'exit'));
  await vi.waitFor(() => fetch(`http://127.0.0.1:${port}${path}/healthz`), { timeout: 20_000 });
}
