import { sql } from 'kysely';
import { z } from 'zod';
import type { Db } from '../../platform/database/database.ts';
import type { Mail, MailResult } from '../../platform/mail.ts';
import type { Platform } from '../../platform/platform.ts';
import { ask, type PortalError } from './rest.ts';
import { readPortal } from './settings.ts';

/** The shape of a channel in `notices/`, which this folder may not import. */
export interface PortalChannel {
  name: 'portal';
  perMinute: number;
  lanes: number;
  addressesOf: (db: Db, people: readonly { personId: string }[]) => Promise<(string | null)[]>;
  send: (mail: Mail) => Promise<MailResult>;
}

const Answer = z.object({ result: z.union([z.number(), z.string(), z.boolean()]) });

/** Delivers notices as portal notifications; null unless that is switched on. */
export function portalChannel({ settings, jobs }: Platform): PortalChannel | null {
  const portal = readPortal(settings.environment);
  if (!portal?.BITRIX24_NOTIFY) return null;
  return {
    name: 'portal',
    // Three quarters of what a portal takes, leaving room for sign-ins and the sync.
    perMinute: 90,
    lanes: 1,
    async addressesOf(db, people) {
      const { rows } = await sql<{ personId: string; subject: string }>`
        SELECT person_id, subject FROM identities JOIN people ON id = person_id
        WHERE issuer = ${portal.issuer} AND active AND person_id = ANY (${people.map(({ personId }) => personId)}::uuid[])`.execute(
        db,
      );
      const users = new Map(rows.map((row) => [row.personId, row.subject]));
      return people.map(({ personId }) => users.get(personId) ?? null);
    },
    async send({ to, subject, text }) {
      const notification = { USER_ID: Number(to), MESSAGE: `[B]${asText(subject)}[/B]\n${asText(text)}` };
      try {
        const { result } = await ask(`${portal.rest}im.notify.system.add`, notification, Answer, jobs.stopping);
        return result ? { outcome: 'sent' } : { outcome: 'refused', error: 'not_accepted' };
      } catch (error) {
        const { status, message } = error as PortalError;
        return { outcome: status === 400 ? 'refused' : 'down', error: message };
      }
    },
  };
}

/** BB code has no escape, so square brackets become their wide twins. */
function asText(words: string): string {
  return words.replaceAll('[', '［').replaceAll(']', '］');
}
