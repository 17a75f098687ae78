import { setTimeout as sleep } from 'node:timers/promises';
import type { Platform } from '../platform/platform.ts';
import { Refusal } from '../platform/refusal.ts';

const PATIENCE_MS = 3000;

/** Anyone may ask, so those who ask together share one statement. */
export function installHealth({ server, database }: Platform): void {
  let asking: Promise<boolean> | undefined;
  const databaseAnswers = (): Promise<boolean> =>
    (asking ??= database.pool
      .query('SELECT')
      .then(
        () => true,
        () => false,
      )
      .finally(() => (asking = undefined)));

  server.route({
    method: ['GET', 'HEAD'],
    url: '/healthz',
    async handler(_request, reply) {
      reply.header('cache-control', 'no-store');
      if (await Promise.race([databaseAnswers(), sleep(PATIENCE_MS, false, { ref: false })])) return { status: 'ok' };
      throw new Refusal('busy', { detail: 'The database does not answer.', retryAfter: 1 });
    },
  });
}
