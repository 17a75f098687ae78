import { fold } from '../../platform/search-text.ts';

/** The folded words of a name. An initial is a word of one letter. */
export function nameWords(name: string): string[] {
  return fold(name).match(/[\p{L}\p{N}]+/gu) ?? [];
}

/**
 * Whether two names cannot be taken for one person's without asking. A marriage or a misprint changes one word, so
 * they must share a whole word and differ in one at most, in any order and either alphabet.
 */
export function whollyDifferent(one: string, other: string): boolean {
  if (one === other) return false;
  const spelt = CYRILLIC.test(one) === CYRILLIC.test(other) ? (word: string) => word : consonants;
  const [fewer, more] = [nameWords(one), nameWords(other)].sort((a, b) => a.length - b.length) as [string[], string[]];
  const whole = takeTwins(fewer, more, (a, b) => a.length > 1 && b.length > 1 && spelt(a) === spelt(b));
  takeTwins(fewer, more, (a, b) => Math.min(a.length, b.length) === 1 && spelt(a[0]!) === spelt(b[0]!));
  return whole === 0 || fewer.length > 1;
}

/** Removes the words that have a twin from both lists, and returns how many pairs there were. */
function takeTwins(words: string[], others: string[], alike: (word: string, other: string) => boolean): number {
  const before = words.length;
  for (const word of [...words]) {
    const twin = others.findIndex((other) => alike(word, other));
    if (twin < 0) continue;
    others.splice(twin, 1);
    words.splice(words.indexOf(word), 1);
  }
  return before - words.length;
}

const CYRILLIC = /\p{Script=Cyrillic}/u;
const [RUSSIAN, LATIN] = ['бвгджзклмнпрстфцчшщ', 'bvgdzzklmnprstfccss'];

/** What the many ways of writing a Russian word in Latin letters agree on. */
function consonants(word: string): string {
  return word
    .replace(/[а-я]/g, (letter) => LATIN[RUSSIAN.indexOf(letter)] ?? '')
    .replace(/shch|sch/g, 's')
    .replace(/kh|[aeiouyjh]/g, '')
    .replaceAll('ts', 'c')
    .replaceAll('x', 'ks')
    .replace(/(.)\1+/g, '$1');
}
