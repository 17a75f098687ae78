import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import type { Db } from '../../platform/database/database.ts';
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

interface Claimed {
  id: string;
  seq: number;
  attempts: number;
}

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
  const { rows } = await sql<Endpoint & { secret: Sealed }>`
    SELECT id, url, secret FROM webhooks w
    WHERE active AND (paused_until IS NULL OR paused_until <= ${now})
      AND (SELECT min(next_attempt_at) FROM webhook_deliveries WHERE webhook_id = w.id AND state = 'queued') <= ${now}`.execute(
    db,
  );
  return rows.flatMap((endpoint) => {
    const secret = key.open(endpoint.secret);
    return secret === null ? [] : { ...endpoint, secret };
  });
}

async function sendBatch({ db, database, clock, jobs }: Platform, endpoint: Endpoint): Promise<void> {
  const { Webhook } = await import('standardwebhooks');
  const signer = new Webhook(endpoint.secret);
  const claimedAt = clock.now();
  const claimed = await claim(db, endpoint.id, claimedAt);
  const changes = await changesWhere(db, sql`j.seq = ANY (${[...claimed.keys()]}::bigint[])`, BATCH);
  const attempts: Attempt[] = [];
  const mustStop = (): boolean =>
    jobs.stopping.aborted ||
    clock.now().getTime() - claimedAt.getTime() > START_WITHIN_MS ||
    attempts.some(({ pauseUntil, gone }) => pauseUntil ?? gone);

  async function attempt(change: Change): Promise<void> {
    const { id, seq, attempts: earlier } = claimed.get(change.seq)!;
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
    if (answer.answered || !jobs.stopping.aborted)
      attempts.push({ seq, ...verdictOn(answer, earlier + 1, clock.now(), Math.random()) });
  }

  // Changes to one thing go one after another, so that they usually arrive in order.
  const bySubject = new Map<string, Change[]>();
  for (const change of changes) bySubject.set(change.subjectId, [...(bySubject.get(change.subjectId) ?? []), change]);
  const stories = bySubject.values();
  async function lane(): Promise<void> {
    for (const story of stories) for (const change of story) if (!mustStop()) await attempt(change);
  }
  await Promise.all(Array.from({ length: LANES }, lane));

  const untried = changes.filter(({ seq }) => !attempts.some((tried) => tried.seq === seq));
  await database.transaction((tx) => save(tx, endpoint.id, attempts, untried, clock.now()));
}

async function claim(db: Db, webhookId: string, now: Date): Promise<Map<number, Claimed>> {
  const { rows } = await sql<Claimed>`
    UPDATE webhook_deliveries SET next_attempt_at = ${new Date(now.getTime() + CLAIM_MS)}
    WHERE webhook_id = ${webhookId} AND seq = ANY (ARRAY (
      SELECT seq FROM webhook_deliveries WHERE webhook_id = ${webhookId} AND state = 'queued' AND next_attempt_at <= ${now}
      ORDER BY next_attempt_at, seq LIMIT ${BATCH} FOR UPDATE SKIP LOCKED))
    RETURNING id, seq, attempts`.execute(db);
  return new Map(rows.map((row) => [row.seq, row]));
}

async function save(tx: Db, webhookId: string, attempts: Attempt[], untried: Change[], now: Date): Promise<void> {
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
    .set({ nextAttemptAt: untried[0]!.at })
    .where('webhookId', '=', webhookId)
    .where(
      'seq',
      'in',
      untried.map(({ seq }) => seq),
    )
    .execute();
}
