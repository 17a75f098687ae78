import { sql } from 'kysely';
import type { DeliveryState } from '../contract/notices.ts';
import type { Db } from '../platform/database/database.ts';
import type { Mail, MailResult } from '../platform/mail.ts';
import type { Platform } from '../platform/platform.ts';
import type { Settings } from '../platform/settings.ts';
import { invitationFor } from './calendar.ts';
import type { Channel } from './channel.ts';
import { type Facts, factsOf, standingOf } from './facts.ts';
import { letterOf, outsideTheApp } from './letter.ts';
import { html, plainText } from './mail-body.ts';
import { addresseesOf, askForCalls } from './post.ts';
import { isOutdated } from './rules/outdated.ts';
import { pace, retryAt } from './rules/pace.ts';
import type { Notice } from './schema.ts';
import { takeTurn } from './turn.ts';
import { WORDING } from './wording/index.ts';

/** Results are saved after each batch, so a crash repeats at most this many, each under its first Message-ID. */
const BATCH = 40;
const PAUSE_WHILE_DOWN_MS = 3000;

type Due = Notice & { attempts: number; resends: number };

interface Result {
  id: string;
  state: DeliveryState;
  attempts: number;
  nextAttemptAt?: Date | null;
  error?: string;
  outcome?: MailResult['outcome'];
}

/** Sends a batch of what is due, as fast as the throttle allows. Returns whether more could go at once. */
export async function deliver(platform: Platform, channel: Channel): Promise<boolean> {
  const { db, database, clock, log, jobs } = platform;
  if ((await dueOn(db, channel, clock.now(), 1)).length === 0) return false;
  let more = false;
  await takeTurn(platform, channel.name, async ({ paidUntil, downSince }, stillOurs) => {
    const { allowed, after } = pace(channel.perMinute, paidUntil, clock.now());
    const due = await dueOn(db, channel, clock.now(), Math.min(allowed, downSince ? channel.lanes : BATCH));
    if (due.length === 0) return {};
    const results = await sendBatch(platform, channel, due, () => stillOurs() && !jobs.stopping.aborted);
    await database.transaction((tx) => save(tx, channel, results, clock.now()));

    const now = clock.now();
    const tried = results.filter(({ outcome }) => outcome && outcome !== 'down').length;
    const outage = results.find(({ outcome }) => outcome === 'down');
    if (outage) {
      if (!downSince) log.warn({ channel: channel.name, error: outage.error }, 'notices cannot be sent and will wait');
      const busyUntil = new Date(now.getTime() + PAUSE_WHILE_DOWN_MS);
      return { paidUntil: after(tried), busyUntil, downSince: downSince ?? now, error: outage.error };
    }
    more = results.length > 0 && allowed > tried;
    return tried > 0 ? { paidUntil: after(tried), downSince: null, error: null } : {};
  });
  return more;
}

/** A notice waits for the earlier ones about its booking, so that "cancelled" never overtakes "booked". */
async function dueOn(db: Db, channel: Channel, now: Date, limit: number): Promise<Due[]> {
  const { rows } = await sql<Due>`
    SELECT n.*, d.attempts, d.resends
    FROM notice_deliveries d
    CROSS JOIN LATERAL (SELECT * FROM notices WHERE id = d.notice_id OFFSET 0) AS n
    WHERE d.channel = ${channel.name} AND d.state = 'queued' AND d.next_attempt_at <= ${now}
      AND NOT EXISTS (
        SELECT FROM notices earlier
        WHERE earlier.person_id = n.person_id AND earlier.id < n.id
          AND earlier.booking_id IN (n.booking_id, n.former_booking_id)
          AND (SELECT state FROM notice_deliveries WHERE notice_id = earlier.id AND channel = d.channel) = 'queued'
        OFFSET 0)
    ORDER BY d.next_attempt_at, d.notice_id LIMIT ${limit}`.execute(db);
  return rows;
}

/** Stops at the first sign of an outage; what was not tried stays queued. */
async function sendBatch(
  { db, clock, settings }: Platform,
  channel: Channel,
  due: Due[],
  mayGoOn: () => boolean,
): Promise<Result[]> {
  const known = await factsOf(db, due);
  const addresses = await channel.addressesOf(db, await addresseesOf(db, due));
  const results: Result[] = [];

  async function sendOne({ id, attempts, resends }: Due, to: string | null | undefined): Promise<Result> {
    const facts = known.get(id);
    if (!facts || isOutdated(standingOf(facts), clock.now())) {
      return { id, attempts, state: 'outdated' };
    }
    if (!to) return { id, attempts, state: 'no_address' };
    const mail = await compose(outsideTheApp(facts), channel, to, settings);
    // A retry keeps its Message-ID. A resend is asked for, and must not be dropped as a duplicate.
    const result = await channel.send({ ...mail, id: resends > 0 ? `${id}.${resends}` : id });
    return { id, ...result, ...nextState(result, attempts, clock.now()) };
  }

  const waiting = due.entries();
  async function lane(): Promise<void> {
    for (const [index, notice] of waiting) {
      if (!mayGoOn() || results.some(({ outcome }) => outcome === 'down')) return;
      results.push(await sendOne(notice, addresses[index]));
    }
  }
  await Promise.all(Array.from({ length: channel.lanes }, lane));
  return results;
}

async function compose(
  facts: Facts,
  channel: Channel,
  to: string,
  { BASE_URL, DEFAULT_LANGUAGE }: Settings,
): Promise<Mail> {
  const language = facts.language ?? DEFAULT_LANGUAGE;
  const letter = letterOf(facts, WORDING[language]);
  const stationery = { language, heading: facts.visit.eventTitle, footer: WORDING[language].footer, baseUrl: BASE_URL };
  return {
    to,
    subject: letter.subject,
    text: plainText(letter, stationery),
    html: html(letter, stationery),
    invitations: channel.from && [(await invitationFor(facts, channel.from, to, BASE_URL)) ?? []].flat(),
  };
}

function nextState({ outcome }: MailResult, earlier: number, now: Date): Omit<Result, 'id'> {
  // An outage does not count against the message. It goes to the back, in case it is what the server chokes on.
  if (outcome === 'down') return { state: 'queued', attempts: earlier, nextAttemptAt: now };
  const attempts = earlier + 1;
  if (outcome === 'sent') return { state: 'sent', attempts };
  const nextAttemptAt = outcome === 'deferred' ? retryAt(attempts, now) : null;
  return { state: nextAttemptAt ? 'queued' : 'failed', attempts, nextAttemptAt };
}

async function save(tx: Db, channel: Channel, results: Result[], now: Date): Promise<void> {
  await sql`
    UPDATE notice_deliveries d
    SET state = r.state, attempts = r.attempts, next_attempt_at = r."nextAttemptAt", error = r.error
    FROM json_to_recordset(${JSON.stringify(results)})
      AS r (id uuid, state text, attempts integer, "nextAttemptAt" timestamptz, error text)
    WHERE d.notice_id = r.id AND d.channel = ${channel.name} AND d.state = 'queued'`.execute(tx);
  const lost = results.filter(({ state }) => state === 'failed' || state === 'no_address');
  await askForCalls(
    tx,
    lost.map(({ id }) => id),
    now,
  );
}
