// The long form of the fault tests: npm run chaos -- --seed 7 --steps 20000
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { run } from './run.js';

const { values } = parseArgs({
  options: {
    seed: { type: 'string', default: String(randomInt(1_000_000)) },
    steps: { type: 'string', default: '10000' },
  },
});
console.error(`Seed ${values.seed}, ${values.steps} steps.`);
const { ok } = await run([process.execPath, 'scripts/test.js', 'test/chaos'], {
  env: { ...process.env, CHAOS_SEED: values.seed, CHAOS_STEPS: values.steps },
});
process.exit(ok ? 0 : 1);
