import { nameWords } from '../../people/rules/names.ts';

const TITLES = new Set(['dr', 'prof', 'mr', 'mrs', 'ms', 'др', 'доктор', 'врач', 'проф', 'тренер']);
const PATRONYMIC = /(ич|вна|чна|ich|vna|chna)$/;
/** No `-ин`, which ends too many first names. */
const FAMILY_ENDING = /^.{3,}([ое]ва?|[сц]к(ий|ая)|енко|[oe]va?|enko)$/;

/** The words of a name that may be its surname. Files put it first or last, so there is one only when the name shows which. */
export function possibleSurnames(name: string): string[] {
  const words = nameWords(name).filter((word) => word.length > 1 && !TITLES.has(word));
  const [, second, third] = words.map((word) => PATRONYMIC.test(word));
  if (words.length === 3 && second !== third) return [words[third ? 0 : 2]!];
  const byEnding = words.filter((word) => FAMILY_ENDING.test(word));
  return byEnding.length === 1 ? byEnding : words;
}

/** Whether two slots' specialists have the same surnames. In doubt they do not: that costs only a question. */
export function sameSurnames(ones: readonly string[], others: readonly string[]): boolean {
  const covers = (a: readonly string[], b: readonly string[]): boolean =>
    a.every((one) => b.some((other) => sameSurname(one, other)));
  return ones.length === others.length && covers(ones, others) && covers(others, ones);
}

function sameSurname(one: string, other: string): boolean {
  const [fewer, more] = [possibleSurnames(one), possibleSurnames(other)].sort((a, b) => a.length - b.length);
  return fewer!.length > 0 ? fewer!.every((word) => more!.includes(word)) : one === other;
}
