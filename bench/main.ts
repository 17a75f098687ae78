// `npm run bench` runs the rush; `npm run bench -- all` or `-- NAME...` runs other files of this folder.
import { execFileSync } from 'node:child_process';
import { readdir } from 'node:fs/promises';
import { cpus, totalmem } from 'node:os';
import { endAll } from './harness/processes.ts';

const files = await readdir(import.meta.dirname);
const known = files.filter((file) => file.endsWith('.ts') && file !== 'main.ts').map((file) => file.slice(0, -3));
const asked = process.argv.slice(2);
const names = asked.length === 0 ? ['rush'] : asked.includes('all') ? known : asked;
const unknown = names.filter((name) => !known.includes(name));
if (unknown.length > 0) {
  console.error(`There is no benchmark ${unknown.join(', ')}. Choose from: all, ${known.join(', ')}.`);
  process.exit(2);
}

if (names.length > 1) {
  // A process each: a client that carries an earlier benchmark's heap slows every contestant, and not alike.
  for (const name of names) {
    execFileSync(process.execPath, [...process.execArgv, import.meta.filename, name], { stdio: 'inherit' });
  }
} else {
  const machine = `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  console.log(`\n== ${names[0]}, on ${machine}, Node ${process.version}`);
  try {
    const { default: run } = (await import(`./${names[0]}.ts`)) as { default: () => Promise<void> };
    await run();
  } finally {
    await endAll();
  }
}
