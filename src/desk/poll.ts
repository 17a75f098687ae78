import { sql } from 'kysely';
import type { PollResult } from '../contract/hold-sources.ts';
import type { Db } from '../platform/database/database.ts';
import { newId } from '../platform/ids.ts';
import { type InstallationKey, isKeyMissing } from '../platform/key/installation-key.ts';
import { callOut } from '../platform/outgoing.ts';
import { readPhone } from '../platform/phone.ts';
import type { Platform } from '../platform/platform.ts';
import { fold } from '../platform/search-text.ts';
import { announceSource } from './live.ts';
import { applyAbsence } from './rules/absence.ts';
import { type Failed, isOlder, MAX_ANSWER_BYTES, readAnswer, type SourceRow } from './rules/answer.ts';
import { TaskSet } from './rules/task-set.ts';
import { isErased, markInSource, NO_CONTACT } from './rules/erased.ts';
import { applyRows, type Row } from './rules/rows.ts';
import { nextPollAfter } from './rules/schedule.ts';
import { saveTasks } from './save-tasks.ts';
import type { Source } from './scopes.ts';

interface Listing {
  rows: Row[];
  asOf?: Date;
}

const TIMEOUT_MS = 20_000;
/** How long a source stays claimed by an instance that died while polling it. */
const LEASE_MS = 60_000;

export async function pollDueSources(platform: Platform): Promise<boolean> {
  const due = await platform.db
    .selectFrom('holdSources')
    .select('id')
    .where('paused', '=', false)
    .where('nextPollAt', '<=', platform.clock.now())
    .execute();
  const results = await Promise.all(due.map(({ id }) => poll(platform, id, { onlyIfDue: true })));
  return results.some(({ outcome }) => outcome !== 'busy');
}

export async function poll(platform: Platform, sourceId: string, { onlyIfDue = false } = {}): Promise<PollResult> {
  const { db, database, clock, jobs } = platform;
  const source = await claim(db, sourceId, clock.now(), onlyIfDue);
  if (!source) return { outcome: 'busy' };
  const requestedAt = await clock.read(db);
  const answer = await ask(platform, source);

  const result = await database.transaction(async (tx): Promise<PollResult> => {
    // The lease is gone if the source was edited, or if we stalled and a newer answer may have been applied.
    const leased = tx.updateTable('holdSources').where('id', '=', sourceId).where('leaseId', '=', source.leaseId);
    const kept = await leased.set({ leaseId: null, leaseUntil: null }).returning('id').executeTakeFirst();
    if (!kept || jobs.stopping.aborted) return { outcome: 'busy' };

    const result = 'failure' in answer ? failed(answer) : await apply(platform, tx, source, answer, requestedAt);
    const { failure = null, failureDetail = null } = result;
    const nextPollAt = nextPollAfter(requestedAt, source);
    await tx
      .updateTable('holdSources')
      .set({ lastPollAt: requestedAt, failure, failureDetail, nextPollAt, ...(!nextPollAt && { paused: true }) })
      .where('id', '=', sourceId)
      .execute();
    return result;
  });
  await announceSource(platform, sourceId);
  return result;
}

function claim(db: Db, sourceId: string, now: Date, onlyIfDue: boolean): Promise<Source | undefined> {
  return db
    .updateTable('holdSources')
    .set({ leaseId: newId(), leaseUntil: new Date(now.getTime() + LEASE_MS) })
    .where('id', '=', sourceId)
    .where((eb) => eb.or([eb('leaseUntil', 'is', null), eb('leaseUntil', '<=', now)]))
    .where((eb) => (onlyIfDue ? eb('nextPollAt', '<=', now) : eb.lit(true)))
    .returningAll()
    .executeTakeFirst();
}

async function ask(platform: Platform, source: Source): Promise<Listing | Failed> {
  const { db, key, jobs } = platform;
  if (await isKeyMissing(db)) return { failure: 'key_missing' };
  const token = source.token && key.open(source.token);
  const address = key.open(source.url);
  if (address === null || (source.token && token === null)) return { failure: 'token_lost' };
  const url = new URL(address);
  url.searchParams.set('windowHours', String(source.windowHours));
  const headers = {
    accept: 'application/json',
    'cache-control': 'no-cache',
    ...(token && { authorization: `Bearer ${token}` }),
  };
  const result = await callOut(url.href, {
    headers,
    signal: jobs.stopping,
    timeoutMs: TIMEOUT_MS,
    maxBytes: MAX_ANSWER_BYTES,
  });
  const answer = result.answered ? readAnswer(result.status, result.body) : { failure: result.failure };
  return 'failure' in answer ? answer : { ...answer, rows: answer.rows.map((row) => rowOf(row, source, platform)) };
}

function failed(why: Failed): PollResult {
  return { outcome: 'failed', ...why };
}

async function apply(
  { clock, settings, key }: Platform,
  tx: Db,
  source: Source,
  { rows, asOf }: Listing,
  requestedAt: Date,
): Promise<PollResult> {
  if (isOlder(asOf, source.lastAsOf, requestedAt)) return failed({ failure: 'older_answer' });
  await leaveOutErased(tx, key, rows);
  const tasks = await tx
    .selectFrom('tasks')
    .selectAll()
    .where('sourceId', '=', source.id)
    .where(sql<boolean>`(state = 'open' OR hold_id = ANY (${rows.map((row) => row.holdId)}))`)
    .orderBy('id')
    .forUpdate()
    .execute();

  const taskSet = new TaskSet(tasks, await clock.read(tx));
  taskSet.evidence = { polledAt: requestedAt.toISOString(), asOf: asOf?.toISOString(), rows: rows.length };
  applyRows(taskSet, rows, { language: settings.DEFAULT_LANGUAGE, timeZone: source.timeZone });
  const outcome = applyAbsence(taskSet, rows, { requestedAt, asOf, windowHours: source.windowHours });
  await saveTasks(tx, taskSet);
  await tx
    .updateTable('holdSources')
    .set({ lastGoodAt: requestedAt, lastAsOf: asOf, lastRows: rows.length })
    .where('id', '=', source.id)
    .execute();
  return { outcome };
}

function rowOf(row: SourceRow, source: Source, { settings, key }: Platform): Row {
  return {
    sourceId: source.id,
    bookingId: null,
    holdId: row.holdId,
    personKey: key.hash(nameInSource(source.id, row.personId)),
    personRef: row.personId,
    personName: row.personName || null,
    searchName: row.personName ? fold(row.personName) : null,
    // A number that we cannot read may still mean something to a manager.
    phone: row.phone ? (readPhone(row.phone, settings.DEFAULT_COUNTRY) ?? row.phone) : null,
    groupId: row.groupId,
    groupName: row.groupName,
    amountMinor: row.priceMinor,
    currency: source.currency,
    untilAt: row.heldUntil,
    expired: row.expired,
  };
}

function nameInSource(sourceId: string | null, personRef: string | null): string {
  return `${sourceId} ${personRef}`;
}

async function leaveOutErased(tx: Db, key: InstallationKey, rows: Row[]): Promise<void> {
  const stored = await tx.selectFrom('erasedContacts').select('mark').execute();
  if (stored.length === 0) return;
  const kept = new Set(stored.map(({ mark }) => mark));
  const has = (mark: string): boolean => key.hashes(mark).some((hash) => kept.has(hash));
  const isTheirs = (row: Row): boolean =>
    key.hashes(nameInSource(row.sourceId, row.personRef)).some((personKey) => isErased({ ...row, personKey }, has));
  const erased = new Set(rows.filter(isTheirs).map(markInSource));
  for (const row of rows) if (erased.has(markInSource(row))) Object.assign(row, NO_CONTACT);
}
