import type { Language } from '../../contract/common.ts';
import { EMAIL_CODE_MINUTES } from '../../contract/sign-in-limits.ts';
import type { Mail } from '../../platform/mail.ts';

const WORDING = {
  ru: (code: string, site: string) => ({
    subject: 'Код для входа',
    text: `Ваш код для входа на ${site}:\n\n${code}\n\nОн действует ${EMAIL_CODE_MINUTES} минут. Никому его не сообщайте.\nЕсли вы не запрашивали код, просто удалите это письмо.`,
  }),
  en: (code: string, site: string) => ({
    subject: 'Your sign-in code',
    text: `Your code for signing in at ${site}:\n\n${code}\n\nIt works for ${EMAIL_CODE_MINUTES} minutes. Do not tell it to anyone.\nIf you did not ask for a code, just delete this message.`,
  }),
};

/** It holds nothing that the asker typed, and no link: a mail scanner would open one. */
export function codeMail(to: string, language: Language, code: string, baseUrl: string): Mail {
  return { to, ...WORDING[language](code, new URL(baseUrl).host) };
}
