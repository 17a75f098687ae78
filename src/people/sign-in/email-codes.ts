import { randomInt } from 'node:crypto';
import { sql } from 'kysely';
import type { EmailCodeRequest, EmailSignIn } from '../../contract/sessions.ts';
import { EMAIL_CODE_DIGITS, EMAIL_CODE_MINUTES } from '../../contract/sign-in-limits.ts';
import type { Db } from '../../platform/database/database.ts';
import { hashOf, newToken } from '../../platform/ids.ts';
import type { Act } from '../../platform/journal.ts';
import type { Mailer } from '../../platform/mail.ts';
import type { Platform } from '../../platform/platform.ts';
import { found, invalid, Refusal } from '../../platform/refusal.ts';
import { memberAt } from '../mailbox.ts';
import { insertPerson } from '../roster/save-person.ts';
import { countAttempt, counted, type Limit, type Network, uncountAttempt } from './attempts.ts';
import { codeMail } from './code-mail.ts';
import { after, openSession } from './sessions.ts';

const CODES_TO_MAILBOX: Limit = { of: 'unused codes sent to one mailbox', max: 5, minutes: 30 };
const MAX_TRIES = 5;

export interface CodeSender {
  mailer: Mailer | null;
  /** A stranger may name any mailbox, so their requests are counted by network address too. */
  outsiders: Limit;
}

/**
 * Mails a code, and returns the challenge that must come back with it. Only the asker has the challenge, so nobody
 * else's wrong tries use the code up. The answer is the same whether or not anyone has the address.
 */
export async function sendEmailCode(
  platform: Platform,
  { mailer, outsiders }: CodeSender,
  request: EmailCodeRequest,
  network: Network,
): Promise<string> {
  const { db, clock, settings, log } = platform;
  const { email, eventId, language = settings.DEFAULT_LANGUAGE } = request;
  const now = clock.now();
  if (eventId) {
    const event = db.selectFrom('events').select('id').where('id', '=', eventId).where('status', '=', 'published');
    found(await event.where('audience', '!=', 'members').executeTakeFirst());
  }
  if (!mailer) throw new Refusal('wrong_state', { reason: 'no_mail', detail: 'No mail server is set up.' });
  if (network) {
    if (eventId) await countAttempt(db, now, outsiders, network);
    await countAttempt(db, now, CODES_TO_MAILBOX, counted(platform.key, email));
  }

  const owner = await ownerOf(db, email);
  const recipient = owner === 'shared' ? undefined : eventId ? { eventId } : owner && { personId: owner.id };
  const challenge = newToken();
  const code = String(randomInt(10 ** EMAIL_CODE_DIGITS)).padStart(EMAIL_CODE_DIGITS, '0');
  await db
    .insertInto('emailCodes')
    .values({
      ...recipient,
      email: recipient ? email : '',
      challengeHash: hashOf(challenge),
      codeHash: hashOf(challenge + code),
      expiresAt: after(now, EMAIL_CODE_MINUTES * 60),
    })
    .execute();
  if (recipient) {
    // Not awaited, or the wait would tell who has an address here; and not queued, since asking again is quicker.
    void mailer.send(codeMail(email, language, code, settings.BASE_URL)).then(({ outcome, error }) => {
      if (outcome !== 'sent') log.warn({ outcome, error }, 'could not send a sign-in code');
    });
  }
  return challenge;
}

/** A code that signs someone in no longer counts against the limits on sending. */
export async function signInWithEmailCode(
  { database, key }: Platform,
  now: Date,
  outsiders: Limit,
  attempt: EmailSignIn,
  network: Network,
): Promise<string> {
  const challengeHash = hashOf(attempt.challenge);
  const sent = await database.db
    .updateTable('emailCodes')
    .set({ tries: sql`tries + 1` })
    .where('challengeHash', '=', challengeHash)
    .where('expiresAt', '>', now)
    .returningAll()
    .executeTakeFirst();
  const expired = new Refusal('wrong_credentials', { reason: 'code_expired', detail: 'Ask for a new code.' });
  if (!sent) throw expired;
  if (sent.tries > MAX_TRIES) {
    throw new Refusal('rate_limited', {
      reason: 'code_expired',
      limit: MAX_TRIES,
      detail: `A code may be tried ${MAX_TRIES} times. Ask for a new one.`,
    });
  }
  if (sent.codeHash !== hashOf(attempt.challenge + attempt.code.replace(/\D/g, '')))
    throw new Refusal('wrong_credentials');

  return database.transaction(async (tx) => {
    const unused = await tx
      .deleteFrom('emailCodes')
      .where('challengeHash', '=', challengeHash)
      .returning('email')
      .executeTakeFirst();
    if (!unused) throw expired;
    const personId = sent.eventId
      ? await outsiderAt(tx, { actorId: null, now }, sent.email, sent.eventId, attempt)
      : await stillAt(tx, sent.email, sent.personId);
    if (!personId) throw new Refusal('wrong_credentials');
    if (sent.eventId && network) await uncountAttempt(tx, outsiders, network);
    await uncountAttempt(tx, CODES_TO_MAILBOX, counted(key, sent.email));
    return openSession(tx, now, { personId, method: 'email', kiosk: attempt.kiosk });
  });
}

/** The roster may have changed since the code was sent. */
async function stillAt(tx: Db, email: string, personId: string | null): Promise<string | undefined> {
  const owner = await ownerOf(tx, email);
  return owner !== 'shared' && owner?.id === personId ? personId : undefined;
}

/** A member or, failing that, an outsider who is coming back. Never a guest: nobody has proved that address. */
async function ownerOf(db: Db, email: string): ReturnType<typeof memberAt> {
  const outsider = db.selectFrom('people').select('id').where('kind', '=', 'verified').where('email', '=', email);
  return (await memberAt(db, email)) ?? outsider.where('active', '=', true).executeTakeFirst();
}

/** The address's own outsider, never a member or a guest who has the same one. */
async function outsiderAt(
  tx: Db,
  act: Act,
  email: string,
  eventId: string,
  { name, language }: EmailSignIn,
): Promise<string | undefined> {
  await sql`SELECT pg_advisory_xact_lock(hashtext(${email}))`.execute(tx);
  const known = await tx
    .selectFrom('people')
    .select(['id', 'active'])
    .where('kind', '=', 'verified')
    .where('email', '=', email)
    .executeTakeFirst();
  if (known) return known.active ? known.id : undefined;
  if (!name) throw invalid('name', 'Is needed the first time', 'too_small');
  return insertPerson(tx, act, { kind: 'verified', name, email, language, firstEventId: eventId });
}
