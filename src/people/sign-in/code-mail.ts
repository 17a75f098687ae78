import type { Language } from '../../contract/common.ts';
import { EMAIL_CODE_MINUTES } from '../../contract/sign-in-limits.ts';
import type { Mail } from '../../platform/mail.ts';
import { wordsOf } from '../../platform/wording.ts';

/** It holds nothing that the asker typed, and no link: a mail scanner would open one. */
export function codeMail(to: string, language: Language, code: string, baseUrl: string): Mail {
  const t = wordsOf(language, 'letters');
  const text = t('code.text', { site: new URL(baseUrl).host, code, count: EMAIL_CODE_MINUTES });
  return { to, subject: t('code.subject'), text: `${text}\n${t('code.unasked')}` };
}
