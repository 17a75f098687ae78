import type { Language } from '../../contract/common.ts';
import { fold } from '../search-text.ts';

export interface Column extends Record<Language, string> {
  /** Other headings that people give it. */
  also?: readonly string[];
  /** The file must have it, and unless it `mayBeEmpty` every row too. */
  required?: boolean;
  mayBeEmpty?: boolean;
}

export type Columns<Key extends string = string> = Readonly<Record<Key, Column>>;

/** How far down the headings may be, under a title and notes. */
export const HEADING_DEPTH = 50;

export interface Header<Key> {
  /** Which of the rows it is. */
  index: number;
  /** For each cell, the column it names, if any. */
  keys: (Key | undefined)[];
  /** How many different columns it names. */
  known: number;
}

/** The first of the rows that names the most columns. */
export function findHeader<Key extends string>(rows: readonly unknown[][], columns: Columns<Key>): Header<Key> {
  const keyOf = new Map<string, Key>();
  for (const [key, { ru, en, also = [] }] of Object.entries(columns) as [Key, Column][])
    for (const heading of [ru, en, ...also]) keyOf.set(bare(heading), key);

  let best: Header<Key> = { index: 0, keys: [], known: 0 };
  for (const [index, cells] of rows.slice(0, HEADING_DEPTH).entries()) {
    const keys = cells.map((cell) => (typeof cell === 'string' ? keyOf.get(bare(cell)) : undefined));
    const known = new Set(keys.filter(Boolean)).size;
    if (known > best.known) best = { index, keys, known };
  }
  return best;
}

/** Without case, spacing, signs or a remark in brackets: `E-mail (work) *` is `email`. */
function bare(heading: string): string {
  return fold(heading.slice(0, 200)).replace(/\(.*?\)|[^\p{L}\d]/gu, '');
}

export function headingsIn(language: Language, columns: Columns): string[] {
  return Object.values(columns).map((column) => column[language]);
}
