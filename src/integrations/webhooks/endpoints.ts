import { randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import { z } from 'zod';
import { eventScope } from '../../catalogue/scopes.ts';
import { Id, type Page, type PageQuery } from '../../contract/common.ts';
import type { NewWebhook, Webhook, WebhookPatch } from '../../contract/integrations.ts';
import type { Db } from '../../platform/database/database.ts';
import { pageOf, readCursor } from '../../platform/database/paging.ts';
import { newId } from '../../platform/ids.ts';
import { journalEnd } from '../../platform/journal-end.ts';
import { type Act, JOURNAL_BATCH, numberEntries, record } from '../../platform/journal.ts';
import type { InstallationKey } from '../../platform/key/installation-key.ts';
import type { Sealed } from '../../platform/key/sealing.ts';
import { checkAddress } from '../../platform/outgoing.ts';
import type { Foundation } from '../../platform/platform.ts';
import { found, invalid } from '../../platform/refusal.ts';

type StoredWebhook = Webhook & { url: Sealed; origin: string };

export async function listWebhooks(db: Db, key: InstallationKey, { cursor, limit }: PageQuery): Promise<Page<Webhook>> {
  const [after] = readCursor(cursor, z.tuple([Id])) ?? [];
  const { rows } =
    await sql<StoredWebhook>`${WEBHOOKS} ${after ? sql`WHERE id > ${after}` : sql``} ORDER BY id LIMIT ${limit + 1}`.execute(
      db,
    );
  return pageOf(
    rows.map((row) => opened(key, row)),
    limit,
    ({ id }) => [id],
  );
}

export async function readWebhook(db: Db, key: InstallationKey, id: string): Promise<Webhook> {
  return opened(key, await findWebhook(db, id));
}

export async function findWebhook(db: Db, id: string): Promise<StoredWebhook> {
  return found((await sql<StoredWebhook>`${WEBHOOKS} WHERE id = ${id}`.execute(db)).rows[0]);
}

export async function addWebhook(
  { database, key }: Foundation,
  act: Act,
  fields: z.output<typeof NewWebhook>,
): Promise<Webhook & { secret: string }> {
  // It is to hear of what happens from now on, so what has happened must have its numbers first.
  while ((await numberEntries(database)) === JOURNAL_BATCH);
  return database.transaction(async (tx) => {
    await check(tx, fields);
    const id = newId();
    const secret = newSecret();
    await tx
      .insertInto('webhooks')
      .values({
        types: [],
        ...fields,
        ...sealedAddress(key, fields.url),
        id,
        secret: key.seal(secret),
        afterSeq: await journalEnd(tx),
        createdAt: act.now,
      })
      .execute();
    await record(tx, act, { kind: 'webhook.created', subjectId: id });
    return { ...(await readWebhook(tx, key, id)), secret };
  });
}

/** In place of a secret that may never have arrived. */
export async function replaceSecret(
  { key }: Foundation,
  tx: Db,
  act: Act,
  id: string,
): Promise<Webhook & { secret: string }> {
  const webhook = await readWebhook(tx, key, id);
  const secret = newSecret();
  await tx
    .updateTable('webhooks')
    .set({ secret: key.seal(secret) })
    .where('id', '=', id)
    .execute();
  await record(tx, act, { kind: 'webhook.updated', subjectId: id, data: { fields: ['secret'] } });
  return { ...webhook, secret };
}

function sealedAddress(key: InstallationKey, url: string): { url: Sealed; origin: string } {
  return { url: key.seal(url), origin: new URL(url).origin };
}

function opened(key: InstallationKey, { url, origin, ...webhook }: StoredWebhook): Webhook {
  return { ...webhook, url: key.open(url) ?? origin };
}

function newSecret(): string {
  return `whsec_${randomBytes(32).toString('base64')}`;
}

export function changeWebhook(
  { database, key }: Foundation,
  act: Act,
  id: string,
  patch: z.output<typeof WebhookPatch>,
): Promise<Webhook> {
  const { url, ...rest } = patch;
  return database.transaction(async (tx) => {
    await check(tx, patch);
    // A form sends back what it was shown, which is only the origin while the key is missing.
    const moved = url !== undefined && url !== (await readWebhook(tx, key, id)).url;
    await tx
      .updateTable('webhooks')
      .set({ ...rest, ...(moved && sealedAddress(key, url)), pausedUntil: null })
      .where('id', '=', id)
      .execute();
    await record(tx, act, { kind: 'webhook.updated', subjectId: id, data: { fields: Object.keys(patch) } });
    return readWebhook(tx, key, id);
  });
}

export async function switchOffWebhook(tx: Db, act: Act, id: string): Promise<void> {
  await tx.updateTable('webhooks').set({ active: false }).where('id', '=', id).execute();
  await record(tx, act, { kind: 'webhook.updated', subjectId: id, data: { fields: ['active'] } });
}

export function removeWebhook({ database, key }: Foundation, act: Act, id: string): Promise<Webhook> {
  return database.transaction(async (tx) => {
    const webhook = await readWebhook(tx, key, id);
    await tx.deleteFrom('webhooks').where('id', '=', id).execute();
    await record(tx, act, { kind: 'webhook.deleted', subjectId: id });
    return webhook;
  });
}

async function check(db: Db, { url, eventId }: z.output<typeof WebhookPatch>): Promise<void> {
  if (url !== undefined) checkAddress(url);
  if (eventId && !(await eventScope(db, eventId))) throw invalid('eventId', 'Must be an event');
}

const WEBHOOKS = sql`
  SELECT id, url, origin, types, event_id, active, failing_since, created_at,
    (SELECT count(*) FROM webhook_deliveries WHERE webhook_id = w.id AND state = 'queued') AS queued,
    (SELECT count(*) FROM webhook_deliveries WHERE webhook_id = w.id AND state = 'failed') AS failed
  FROM webhooks w`;
