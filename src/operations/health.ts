import { setTimeout as sleep } from 'node:timers/promises';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/platform.ts';
import { Refusal } from '../platform/refusal.ts';

const PATIENCE_MS = 3000;
/** Anyone may ask, so the database is made to write at most this often. */
const WRITE_EVERY_MS = 1000;

const NO_ANSWER = { reason: 'no_answer', detail: 'The database does not answer.' };
const FAULTS: Record<string, typeof NO_ANSWER> = {
  '25006': { reason: 'read_only', detail: 'The database is read-only.' },
  '53100': { reason: 'disk_full', detail: "The database's disk is full." },
};
const CANNOT_WRITE = { reason: 'cannot_write', detail: 'The database cannot write.' };

type Fault = typeof NO_ANSWER | undefined;

/** Those who ask together share one statement. */
export function installHealth({ server, database, clock, log }: Platform): void {
  let asking: Promise<Fault> | undefined;
  let wroteAt = -Infinity;
  let lastFault: Fault;

  async function probe(): Promise<Fault> {
    const now = clock.now().getTime();
    const writes = lastFault !== undefined || Math.abs(now - wroteAt) >= WRITE_EVERY_MS;
    try {
      // A row may fit in room that a full disk has already given out. A new table needs a new page.
      const table = `health_${newId().replaceAll('-', '')}`;
      await database.pool.query(writes ? `BEGIN; CREATE TABLE ${table} AS SELECT 1; ROLLBACK` : 'SELECT');
      if (writes) wroteAt = now;
      return (lastFault = undefined);
    } catch (error) {
      const { code = '' } = error as { code?: string };
      const fault = FAULTS[code] ?? (/^(42|58|XX)/.test(code) ? CANNOT_WRITE : NO_ANSWER);
      if (fault !== lastFault) log.warn({ err: error }, 'the health check failed');
      return (lastFault = fault);
    }
  }

  server.route({
    method: ['GET', 'HEAD'],
    url: '/healthz',
    async handler(_request, reply) {
      reply.header('cache-control', 'no-store');
      asking ??= probe().finally(() => (asking = undefined));
      const fault = await Promise.race([asking, sleep(PATIENCE_MS, NO_ANSWER, { ref: false })]);
      if (fault) throw new Refusal('busy', { ...fault, retryAfter: 1 });
      return { status: 'ok' };
    },
  });
}
