import { createInstance, type TFunction } from 'i18next';
import type { Language } from '../contract/common.ts';
import enLetters from '../locales/en/letters.ts';
import ruLetters from '../locales/ru/letters.ts';

const en = { letters: enLetters };
const ru = { letters: ruLetters };

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: typeof en;
  }
}

const i18next = createInstance();
// What is made of the words escapes them: a mail's HTML, a calendar, a spreadsheet.
void i18next.init({
  resources: { en, ru },
  initAsync: false,
  fallbackLng: false,
  interpolation: { escapeValue: false },
});

export type Words<Namespace extends keyof typeof en> = TFunction<Namespace>;

/** A namespace is a file in locales/, as it is for the browser. */
export function wordsOf<Namespace extends keyof typeof en>(language: Language, namespace: Namespace): Words<Namespace> {
  return i18next.getFixedT(language, namespace);
}
