import { HEADING_DEPTH } from '../../contract/file-layout.ts';
import type { GridRow } from './grid.ts';
import { bare, type Vocabulary } from './headings.ts';
import { shown } from './values.ts';

export interface Header {
  /** Its rows are those from `first` up to, and without, `end`. A table may have none. */
  first: number;
  end: number;
  /** For each column, its heading's lines from the top down. */
  lines: string[][];
  /** What 1C writes above the headings to say what the rows are grouped by, from the outside in. */
  legend: string[];
}

export const NO_HEADER: Header = { first: 0, end: 0, lines: [], legend: [] };

const MAX_LINES = 3;
const UNIT = /^\(?(мин\p{L}*|ч|час\p{L}*|чел|шт|чч[:.]мм|дд\.мм\.гг(гг)?|min\p{L}*|h|hours|hh:mm)\.?\)?$/iu;

type Words = Pick<Vocabulary<string>, 'match' | 'headings'>;

/** The row that names the most columns, with the rows around it that belong to it. */
export function findHeader(rows: readonly GridRow[], words: Words): Header {
  const top = rows.slice(0, HEADING_DEPTH);
  const widest = Math.max(...top.map((row) => textsOf(row).length));
  const scores = top.map((row) => {
    const known = new Set(textsOf(row).flatMap((text) => words.match([text])?.key ?? [])).size;
    // A row of data may well hold one word that is also a heading, such as «Зал».
    if (known < 2 && !isWording(row)) return 0;
    return textsOf(row).length < Math.min(2, widest) ? 0.1 : known + textsOf(row).length / (widest + 1);
  });
  if (!scores.some((score) => score > 0.1)) return NO_HEADER;
  const best = scores.indexOf(Math.max(...scores));
  let last = best;
  while (last - best < MAX_LINES - 1 && continuesBelow(rows[last]!, rows[last + 1], words)) last++;
  return headerEndingAt(rows, last, words);
}

export function headerEndingAt(rows: readonly GridRow[], last: number, words: Words): Header {
  let first = last;
  while (last - first < MAX_LINES - 1 && continuesAbove(rows[first - 1], rows[first]!, words)) first--;
  const lines = linesOf(rows.slice(first, last + 1));
  const legend: string[] = [];
  for (let above = rows[first - 1]; above && isJustAbove(above, rows[first]!); above = rows[--first - 1]) {
    const [text = '', other] = textsOf(above);
    if (other || !(words.match([text]) || /^(организация|должность)$/i.test(text))) break;
    legend.unshift(text);
  }
  return { first, end: last + 1, lines, legend };
}

/** Words alone: a row of data has a number, a date or a time. */
export function isWording(row: GridRow): boolean {
  return textsOf(row).every((text) => !/^[\d+#]|@|\d\d/.test(text));
}

export function textsOf({ cells }: GridRow): string[] {
  return cells.map(shown).filter(Boolean);
}

function isJustAbove(above: GridRow, row: GridRow): boolean {
  return above.number + 1 === row.number;
}

function continuesBelow(row: GridRow, below: GridRow | undefined, words: Words): boolean {
  if (!below || !isJustAbove(row, below) || !isWording(below)) return false;
  if (below.inherited) return true;
  const texts = textsOf(below);
  const headings = texts.filter((text) => words.match([text]) || UNIT.test(text));
  const completes = below.cells.some(
    (cell, at) =>
      bare(shown(cell)) && bare(shown(row.cells[at])) && words.headings.has(bare(shown(row.cells[at]) + shown(cell))),
  );
  const underGap = below.cells.some((cell, at) => shown(cell) && !shown(row.cells[at]) && at > firstOf(row));
  return (
    completes ||
    texts.every((text) => UNIT.test(text)) ||
    (underGap && (headings.length * 2 >= texts.length || (texts.length > 1 && firstOf(below) > firstOf(row))))
  );
}

/** A title begins at the left edge and has the row to itself; `Врач:` labels the cell beside it. */
function continuesAbove(above: GridRow | undefined, row: GridRow, words: Words): boolean {
  if (!above || !isJustAbove(above, row) || !isWording(above)) return false;
  if (row.inherited) return true;
  const texts = textsOf(above);
  if (texts.some((text) => text.endsWith(':'))) return false;
  if (firstOf(above) !== firstOf(row)) return true;
  return (
    texts.length > 1 && (!!above.merged || texts.filter((text) => words.match([text])).length > 1 || hasGap(above))
  );
}

function hasGap(row: GridRow): boolean {
  return row.cells.findLastIndex((cell) => shown(cell)) - firstOf(row) >= textsOf(row).length;
}

/** The first column in which the row has something. */
export function firstOf({ cells }: GridRow): number {
  return cells.findIndex((cell) => shown(cell));
}

/** An upper heading also covers the headings to its right that have none above them, as far as it is merged. */
function linesOf(rows: readonly GridRow[]): string[][] {
  const width = Math.max(...rows.map(({ cells }) => cells.length));
  const lines = Array.from({ length: width }, (): string[] => []);
  for (const { cells, merged } of rows.toReversed()) {
    let over = { text: '', until: -1 };
    for (const [at, below] of lines.entries()) {
      const own = shown(cells[at]);
      const until = merged ? (merged.find(([from]) => from === at)?.[1] ?? at) : below.length > 0 ? width : at;
      if (own) over = { text: own, until };
      const text = own || (below.length > 0 && at <= over.until ? over.text : '');
      if (text && text !== below[0]) below.unshift(text);
    }
  }
  return lines;
}
