import { z } from 'zod';
import type { ChannelName } from '../contract/notices.ts';
import { type Addressee, mailboxesOf } from '../people/mailbox.ts';
import type { Db } from '../platform/database/database.ts';
import { MAIL_CONNECTIONS, type Mailer } from '../platform/mail.ts';
import { parseSettings, type Settings } from '../platform/settings.ts';

/** A way to reach people outside the app. */
export interface Channel {
  name: ChannelName;
  perMinute: number;
  /** How many messages may be under way at once. */
  lanes: number;
  /** Who calendar invitations come from. A channel that carries none leaves it out. */
  from?: Mailer['from'];
  /** In order; null for someone whom it cannot reach. */
  addressesOf: (db: Db, addressees: readonly Addressee[]) => Promise<(string | null)[]>;
  send: Mailer['send'];
}

const THROTTLE = {
  MAIL_PER_MINUTE: z.coerce
    .number()
    .int()
    .min(1)
    .max(1_000_000)
    .default(1200)
    .describe('give how many messages your mail server takes in a minute, such as 30.'),
};

export function mailChannel(settings: Settings, mailer: Mailer | null): Channel | null {
  const { MAIL_PER_MINUTE } = parseSettings(THROTTLE, settings.environment);
  // One connection is left for sign-in codes, which skip the queue.
  const lanes = MAIL_CONNECTIONS - 1;
  return mailer && { ...mailer, name: 'mail', perMinute: MAIL_PER_MINUTE, lanes, addressesOf: mailboxesOf };
}
