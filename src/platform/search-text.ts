/** The form in which names are compared and searched. SQL cannot do it: under locale C it does not fold Cyrillic. */
export function fold(words: string): string {
  return words.normalize('NFKC').toLowerCase().replaceAll('ё', 'е').replace(/\s+/g, ' ').trim();
}

/** A LIKE pattern that finds these words anywhere in a folded column, with `%` and `_` meaning themselves. */
export function containing(words: string): string {
  return `%${fold(words).replace(/[\\%_]/g, '\\$&')}%`;
}
