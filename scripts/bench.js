// Runs the benchmark on a throwaway PostgreSQL with its default durability, or on the one in BENCH_DATABASE_URL.
import { startPostgres } from './postgres.js';
import { howToGet, PROGRAMS, provide } from './programs.js';
import { fail, run, tool } from './run.js';

for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
let url = process.env.BENCH_DATABASE_URL;
if (!url) {
  for (const program of await provide([PROGRAMS.postgres])) fail(howToGet(program));
  ({ url } = await startPostgres({ durable: true }));
}
const { ok } = await run([...tool('tsx'), 'bench/main.ts', ...process.argv.slice(2)], {
  env: { ...process.env, BENCH_DATABASE_URL: url },
});
process.exit(ok ? 0 : 1);
