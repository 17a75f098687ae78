import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import type { Db } from '../../platform/database/database.ts';
import { claimRows, workThrough } from '../../platform/due-work.ts';
import type { Sealed } from '../../platform/key/sealing.ts';
import { callOut } from '../../platform/outgoing.ts';
import type { Platform } from '../../platform/platform.ts';
import { type Change, changesWhere, webhookBody } from '../changes.ts';
import { type Verdict, verdictOn } from '../rules/webhook-answer.ts';

const BATCH = 100;
const LANES = 8;
const TIMEOUT_MS = 15_000;
/** No attempt starts later into a batch than this, so the claim outlasts the slowest one. */
const START_WITHIN_MS = 3000;
const CLAIM_MS = START_WITHIN_MS + TIMEOUT_MS + 7000;
const LOOK_EVERY_MS = 500;

interface Endpoint {
  id: string;
  url: string;
  secret: string;
}

interface Delivery {
  id: string;
  seq: number;
  attempts: number;
  nextAttemptAt: Date;
}

type Claimed = Delivery & { change: Change };

type Attempt = Verdict & { seq: number };

/** Each endpoint is served on its own, and the job waits for none of them: a dead one delays only itself. */
export function startSending(platform: Platform): void {
  const { clock, jobs, server, log } = platform;
  const serving = new Map<string, Promise<unknown>>();
  server.addHook('onClose', async () => void (await Promise.all(serving.values())));
  jobs.every('webhook deliveries', LOOK_EVERY_MS, async () => {
    for (const endpoint of await endpointsWithWork(platform, clock.now())) {
      if (serving.has(endpoint.id) || jobs.stopping.aborted) continue;
      const work = sendBatch(platform, endpoint).catch(async (error: unknown) => {
        log.error({ err: error, webhookId: endpoint.id }, 'webhook deliveries failed and will be retried');
        await sleep(LOOK_EVERY_MS);
      });
      serving.set(
        endpoint.id,
        work.finally(() => serving.delete(endpoint.id)),
      );
    }
    if (serving.size === 0) return false;
    await Promise.race([...serving.values(), sleep(LOOK_EVERY_MS, undefined, { ref: false })]);
    return true;
  });
}

/** One that was restored without the key keeps its deliveries until the key is back. */
async function endpointsWithWork({ db, key }: Platform, now: Date): Promise<Endpoint[]> {
  const { rows } = await sql<{ id: string; url: Sealed; secret: Sealed }>`
    SELECT id, url, secret FROM webhooks w
    WHERE active AND (paused_until IS NULL OR paused_until <= ${now})
      AND (SELECT min(next_attempt_at) FROM webhook_deliveries WHERE webhook_id = w.id AND state = 'queued') <= ${now}`.execute(
    db,
  );
  return rows.flatMap(({ id, ...sealed }) => {
    const [url, secret] = [key.open(sealed.url), key.open(sealed.secret)];
    return url === null || secret === null ? [] : { id, url, secret };
  });
}

async function sendBatch({ db, database, clock, jobs }: Platform, endpoint: Endpoint): Promise<void> {
  const { Webhook } = await import('standardwebhooks');
  const signer = new Webhook(endpoint.secret);
  const claimedAt = clock.now();

  async function claim(): Promise<Claimed[]> {
    const deliveries = await claimRows<Delivery>(database, claimedAt, {
      table: 'webhookDeliveries',
      where: sql`webhook_id = ${endpoint.id} AND state = 'queued'`,
      dueAt: 'nextAttemptAt',
      thenBy: 'seq',
      limit: BATCH,
      until: () => new Date(claimedAt.getTime() + CLAIM_MS),
    });
    const bySeq = new Map(deliveries.map((delivery) => [delivery.seq, delivery]));
    const changes = await changesWhere(db, sql`j.seq = ANY (${[...bySeq.keys()]}::bigint[])`, BATCH);
    return changes.map((change) => ({ ...bySeq.get(change.seq)!, change }));
  }

  async function attempt({ id, seq, attempts, change }: Claimed): Promise<Attempt | undefined> {
    const body = webhookBody(change);
    const now = clock.now();
    const headers = {
      'content-type': 'application/json',
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': signer.sign(id, now, body),
    };
    const answer = await callOut(endpoint.url, {
      method: 'POST',
      headers,
      body,
      timeoutMs: TIMEOUT_MS,
      maxBytes: 0,
      signal: jobs.stopping,
    });
    if (!answer.answered && jobs.stopping.aborted) return undefined;
    return { seq, ...verdictOn(answer, attempts + 1, clock.now(), Math.random()) };
  }

  await workThrough(jobs, {
    claim,
    attempt,
    lanes: LANES,
    // So that the changes to one thing usually arrive in order.
    subjectOf: ({ change }) => change.subjectId,
    stillOurs: () => clock.now().getTime() - claimedAt.getTime() <= START_WITHIN_MS,
    stopsBatch: ({ pauseUntil, gone }) => Boolean(pauseUntil ?? gone),
    save: (attempts, untried) => database.transaction((tx) => save(tx, endpoint.id, attempts, untried, clock.now())),
  });
}

async function save(tx: Db, webhookId: string, attempts: Attempt[], untried: Claimed[], now: Date): Promise<void> {
  if (attempts.length > 0) {
    const pauses = attempts.flatMap(({ pauseUntil }) => pauseUntil?.getTime() ?? []);
    await tx
      .updateTable('webhooks')
      .set({
        failingSince: attempts.some(({ state }) => state === 'delivered') ? null : sql`coalesce(failing_since, ${now})`,
        pausedUntil: pauses.length > 0 ? new Date(Math.max(...pauses)) : undefined,
        active: attempts.some(({ gone }) => gone) ? false : undefined,
      })
      .where('id', '=', webhookId)
      .execute();
    await sql`
      UPDATE webhook_deliveries d
      SET state = a.state, attempts = d.attempts + 1, next_attempt_at = a."nextAttemptAt", last_attempt_at = ${now}, result = a.result
      FROM json_to_recordset(${JSON.stringify(attempts)}) AS a (seq bigint, state text, "nextAttemptAt" timestamptz, result text)
      WHERE d.webhook_id = ${webhookId} AND d.seq = a.seq AND d.seq = ANY (${attempts.map(({ seq }) => seq)}::bigint[])`.execute(
      tx,
    );
  }
  if (untried.length === 0) return;
  await tx
    .updateTable('webhookDeliveries')
    .set({ nextAttemptAt: untried[0]!.change.at })
    .where('webhookId', '=', webhookId)
    .where(
      'seq',
      'in',
      untried.map(({ seq }) => seq),
    )
    .execute();
}
