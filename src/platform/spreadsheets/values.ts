import type { FileFault, RowError } from '../../contract/spreadsheets.ts';
import { type Formatted, type GridCell, UNSAVED_FORMULA, type Value } from './grid.ts';
import { maybeSeveral } from './names.ts';
import { unguard } from './text-guard.ts';

/** A reader's answer for a cell that it cannot take. */
export class Unreadable {
  constructor(
    readonly reason: FileFault,
    readonly facts: RowError['facts'] = {},
  ) {}
}

/** Turns a cell that is not empty into a value. It is given the cell tidied, and as it stands. */
export type Reader<T> = (value: NonNullable<Value>, cell?: GridCell) => T | Unreadable;

/** Without stray spaces and invisible marks; null when nothing is left but a sign for "none". */
export function tidy(value: GridCell): Value {
  if (isFormatted(value)) return tidy(value.shown);
  if (typeof value !== 'string') return value ?? null;
  const visible = value.replace(/[\u00AD\u200B\u200E\u200F\u202A-\u202E\u2060\uFEFF]/g, '').trim();
  const words = unguard(visible).replace(/\s+/g, ' ').trim().normalize();
  return /^([-–—]*|#?n\/a|#?н\/д|нет|null)$/i.test(words) ? null : words;
}

function isFormatted(cell: GridCell): cell is Formatted {
  return typeof cell === 'object' && cell !== null && 'shown' in cell;
}

/** Null for an empty cell. A formatted number is read as it is shown, or else as the number. */
export function readCell<T>(cell: GridCell, reader: Reader<T>): T | Unreadable | null {
  const value = tidy(cell);
  if (value === null) return null;
  if (value === UNSAVED_FORMULA) return new Unreadable('unsaved_formula');
  const result = reader(value, cell);
  return result instanceof Unreadable && isFormatted(cell) ? reader(cell.number) : result;
}

export function reads(cell: GridCell, reader: Reader<unknown>): boolean {
  const result = readCell(cell, reader);
  return result !== null && !(result instanceof Unreadable);
}

/** The cell as a person would quote it. */
export function shown(cell: GridCell): string {
  const value = tidy(cell);
  if (!(value instanceof Date)) return String(value ?? '');
  const [date = '', time = ''] = new Date(value.getTime() + 30_000).toJSON()?.slice(0, 16).split('T') ?? [];
  return date < '1901' ? time : time === '00:00' ? date : `${date} ${time}`;
}

export function linesOf(cell: GridCell): string[] {
  return (typeof cell === 'string' ? cell.split(/[\r\n\v\u2028]+/, 100) : [cell]).map(shown).filter(Boolean);
}

/** Control characters, and what is left of letters that a wrong encoding has replaced. */
const DAMAGE = /[\p{Cc}\p{Surrogate}\uFFFD]|\?{3}/u;

const FORMULA_ERROR = /^#([\p{Lu}/0]+[!?]|#{2,})$/u;

export function textOf(limit: number): Reader<string> {
  return (value) => {
    if (typeof value === 'object' || typeof value === 'boolean') return new Unreadable('not_text');
    const text = String(value);
    if (text.length > limit) return new Unreadable('too_long', { limit });
    if (FORMULA_ERROR.test(text)) return new Unreadable('formula_error');
    return DAMAGE.test(text) ? new Unreadable('garbled') : text;
  };
}

/** One name, which may be wrapped but must not be a list. */
export function oneName(limit: number): Reader<string> {
  const text = textOf(limit);
  return (value, cell) =>
    typeof cell === 'string' && cell.includes('\n') && maybeSeveral(linesOf(cell))
      ? new Unreadable('ambiguous_lines')
      : text(value);
}

/** A personnel number, a phone or a room, which a spreadsheet may have taken for a quantity. */
export function digitsOf(limit: number): Reader<string> {
  return (value) => {
    if (typeof value === 'number' ? value >= 1e15 : /^\d([.,]\d+)?e\+\d+$/i.test(String(value)))
      return new Unreadable('rounded');
    return textOf(limit)(typeof value === 'string' ? value.replace(/^(\d+)[.,]0$/, '$1') : value);
  };
}

/** `1.000` is refused: it is one in some countries and a thousand in others. */
export function wholeNumber(least: number, limit: number): Reader<number> {
  return (value) => {
    const digits =
      /^(\d+|\d{1,3}(?: \d{3})+)(?:[.,]00?)?(?: ?(?:мест|чел|шт|мин|min|place|seat|pe[or])\p{L}*\.?)?$/iu.exec(
        String(value),
      )?.[1];
    const number = Number(digits?.replaceAll(' ', ''));
    return number >= least && number <= limit ? number : new Unreadable('number', { least, limit });
  };
}
