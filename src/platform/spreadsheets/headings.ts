import leven from 'leven';
import type { Language } from '../../contract/common.ts';
import { fold } from '../search-text.ts';

/** Something that a column can hold. */
export interface Column extends Record<Language, string> {
  /** Other headings that people give it. */
  also?: readonly string[];
  /** Headings that give way to those above, when a file has both: a work phone to a mobile. */
  weaker?: readonly string[];
  /** Words of a heading that we would not take for it without asking. */
  like?: RegExp;
  /** Whether a value looks like its own, under whatever heading. */
  holds?: (text: string) => boolean;
  /** Whether a column beside the one that holds it looks like a second: the evening's hours. */
  twin?: (heading: string, text: string) => boolean;
  /** The file must have it, and unless it `mayBeEmpty` every row too. */
  required?: boolean;
  mayBeEmpty?: boolean;
  /** Several columns may hold it, so one more that looks like it is a question too. */
  many?: boolean;
  /** It changes so much that even its own heading is a question. */
  alwaysAsked?: boolean;
  /** It does instead of these: `9:00-13:00` is a start and an end. */
  standsFor?: readonly string[];
}

export type Columns<Key extends string = string> = Readonly<Record<Key, Column>>;

export interface Wording<Key extends string> {
  columns: Columns<Key>;
  /** Words that make a heading about something else: the manager's name, the department's code. */
  unrelated: RegExp;
  /** Words in brackets or in the row above that change a heading's sense: `Начало` under `Перерыв`. */
  qualifiers: RegExp;
}

export interface Match<Key> {
  key: Key;
  /** Of two columns with one meaning, the stronger is read. */
  strength: number;
}

const REMARK = /\(.*?\)|\[.*?\]|,.*| (в |in )?(час(ах|ов|ы)?|мин(ут|утах)?|ч|hours|minutes|min)\.?$/g;

/** What headings mean to one import. */
export class Vocabulary<Key extends string> {
  /** Every one that we know, bare. */
  readonly headings: ReadonlySet<string>;
  readonly #known = new Map<string, Match<Key>>();

  constructor(private readonly wording: Wording<Key>) {
    for (const [key, { ru, en, also = [], weaker = [] }] of entriesOf(wording.columns)) {
      for (const heading of weaker) this.#known.set(bare(heading), { key, strength: 2 });
      for (const heading of [ru, en, ...also]) this.#known.set(bare(heading), { key, strength: 4 });
    }
    this.headings = new Set(this.#known.keys());
  }

  /** `lines` are a heading's rows from the top down. */
  match(lines: readonly string[]): Match<Key> | undefined {
    const whole = fold(lines.join(' ').slice(0, 200));
    const exact = this.#known.get(bare(whole));
    if (exact) return exact;
    for (const part of [whole, ...lines.map((line) => fold(line.slice(0, 200))).toReversed()]) {
      const found = this.#known.get(bare(part)) ?? this.#known.get(bare(part.replace(REMARK, '')));
      if (!found) continue;
      const rest = `${whole.replace(part, '')} ${part.match(REMARK)?.join(' ') ?? ''}`;
      if (this.wording.qualifiers.test(rest)) return undefined;
      return { key: found.key, strength: found.strength - 1 };
    }
    return undefined;
  }

  /** What an unknown heading may mean, by its words or as a misspelling; the likeliest first. */
  resembles(heading: string): Key[] {
    const words = fold(heading.slice(0, 200));
    if (this.isUnrelated(words)) return [];
    const written = bare(words.replace(REMARK, ''));
    const misspelled = [...this.#known].filter(
      ([known]) => known.length > 4 && leven(known, written) <= (known.length > 6 ? 2 : 1),
    );
    const alike = entriesOf(this.wording.columns).filter(([, { like }]) => like?.test(words));
    return [...alike.toReversed().map(([key]) => key), ...misspelled.map(([, { key }]) => key)];
  }

  isUnrelated(heading: string): boolean {
    return this.wording.unrelated.test(fold(heading));
  }
}

export function entriesOf<Key extends string>(columns: Columns<Key>): [Key, Column][] {
  return Object.entries(columns) as [Key, Column][];
}

/** Without case, spacing or signs: `E-mail *` is `email`. */
export function bare(heading: string): string {
  return fold(heading.slice(0, 200)).replace(/[^\p{L}\d]/gu, '');
}

export function headingsIn(language: Language, columns: Columns): string[] {
  return Object.values(columns).map((column) => column[language]);
}
