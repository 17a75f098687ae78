// `npm run bench` runs the rush; `npm run bench -- all` or `-- NAME...` runs other files of this folder.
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

console.log(`${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`);
for (const name of names) {
  console.log(`\n== ${name}`);
  try {
    const { default: run } = (await import(`./${name}.ts`)) as { default: () => Promise<void> };
    await run();
  } finally {
    await endAll();
  }
}
