import type { Db } from '../platform/database/database.ts';
import { skipToEnd } from '../platform/journal-end.ts';
import { webhookFollower } from './webhooks/deliveries.ts';

/** What was waiting in the backup has probably gone out since. It stays in the log, to be resent by hand if not. */
export async function afterRestore(tx: Db, now: Date): Promise<void> {
  await skipToEnd(tx, webhookFollower.name);
  await tx
    .updateTable('webhookDeliveries')
    .set({ state: 'failed', result: 'restored', nextAttemptAt: null, lastAttemptAt: now })
    .where('state', '=', 'queued')
    .execute();
  await tx.deleteFrom('bitrixSyncs').where('state', '=', 'running').execute();
}
