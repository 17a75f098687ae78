import Papa from 'papaparse';
import type { Language } from '../../contract/common.ts';
import { type Cell, piecesOf, type Sheet, wallClock } from './sheet.ts';
import { guard } from './text-guard.ts';

export async function* csvText(sheet: Sheet, language: Language): AsyncGenerator<string> {
  const delimiter = language === 'ru' ? ';' : ',';
  const line = (cells: readonly Cell[]): string =>
    Papa.unparse([cells.map((cell) => spell(cell, language))], { delimiter, quotes: needsQuotes }) + '\r\n';
  // Without the byte order mark Excel reads UTF-8 as the system's code page.
  yield '\uFEFF' + line(sheet.headings);
  for await (const piece of piecesOf(sheet)) yield piece.map(line).join('');
}

/** An Excel in the other language splits at the other separator, and must not find a formula after it. */
function needsQuotes(text: string): boolean {
  return /[,;\t]/.test(text);
}

function spell(cell: Cell, language: Language): string {
  if (cell === null || cell === undefined) return '';
  if (typeof cell === 'string') return guard(cell);
  if (typeof cell === 'number') return language === 'ru' ? String(cell).replace('.', ',') : String(cell);
  if ('time' in cell) return cell.time;
  const wall = 'date' in cell ? cell.date : wallClock(cell).replace('T', ' ');
  return language === 'ru' ? wall.replace(/^(\d+)-(\d+)-(\d+)/, '$3.$2.$1') : wall;
}
