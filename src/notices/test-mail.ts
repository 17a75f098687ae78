import type { z } from 'zod';
import type { TestMail, TestMailResult } from '../contract/notices.ts';
import { type Act, record } from '../platform/journal.ts';
import type { Mailer } from '../platform/mail.ts';
import type { Platform } from '../platform/platform.ts';
import { WORDING } from './wording/index.ts';

/** Sends fixed words at once, past the queue, and says what the mail server answered. */
export async function sendTestMail(
  { db, settings }: Platform,
  mailer: Mailer | null,
  act: Act,
  { to, language = settings.DEFAULT_LANGUAGE }: z.output<typeof TestMail>,
): Promise<TestMailResult> {
  if (!mailer) return { outcome: 'not_set_up' };
  const { subject, text } = WORDING[language].test;
  const result = await mailer.send({ to, subject, text: `${text}\n\n${settings.BASE_URL}` });
  await record(db, act, { kind: 'mail.tested', data: { outcome: result.outcome } });
  return result;
}
