import { MAX_ROWS } from '../../contract/import-limits.ts';
import { badFile, Faults, tooManyRows } from './faults.ts';
import type { Grid, GridRow, Value } from './grid.ts';
import { type Column, type Columns, findHeader, type Header, HEADING_DEPTH } from './headings.ts';
import { paced } from './pace.ts';
import { readCsv } from './read-csv.ts';
import { readWorkbook } from './read-workbook.ts';
import { type Reader, tidy, Unreadable } from './values.ts';

export interface Table<Key extends string> {
  /** The columns that the file has, each with its heading as written there. */
  headings: Partial<Record<Key, string>>;
  /** Headings that mean nothing here. The preview lists them, so that a misspelled one is seen. */
  ignoredColumns: string[];
  faults: Faults;
  /** Reads each row, and leaves out those that had a fault. */
  rows: <Row>(read: (cell: CellReader<Key>, number: number) => Row) => Promise<Row[]>;
}

/** Gives null for an empty cell and for a faulty one. An empty cell in a required column is a fault. */
export type CellReader<Key> = <T>(key: Key, reader: Reader<T>) => T | null;

/** Finds the table with these columns in a CSV or XLSX file. The bytes say which it is; a file's name may not. */
export async function readTable<Key extends string>(bytes: Buffer, columns: Columns<Key>): Promise<Table<Key>> {
  const signature = bytes.subarray(0, 4).toString('hex');
  if (signature === 'd0cf11e0') throw badFile('old_workbook');
  const grids = signature === '504b0304' ? await readWorkbook(bytes) : [await readCsv(bytes, columns)];
  const { grid, header } = chooseSheet(grids, columns);
  const headerRow = grid.rows[header.index]!;
  const written = headerRow.cells.map((cell) => shown(tidy(cell)));
  const headings = nameColumns(written, header, columns, headerRow.number);

  const body = grid.rows.slice(header.index + 1).filter((row) => !repeats(row, headerRow));
  if (body.length === 0) throw badFile('no_rows');
  if (body.length > MAX_ROWS) throw tooManyRows();

  const faults = new Faults();
  const cellsOf =
    ({ number, cells }: GridRow): CellReader<Key> =>
    (key, reader) => {
      const value = tidy(cells[header.keys.indexOf(key)]);
      const { required, mayBeEmpty } = columns[key];
      const result = value !== null ? reader(value) : required && !mayBeEmpty ? new Unreadable('empty') : null;
      if (!(result instanceof Unreadable)) return result;
      faults.add(number, headings[key]!, result.reason, { value: shown(value), ...result.facts });
      return null;
    };

  return {
    headings,
    ignoredColumns: written.filter((heading, at) => heading && !header.keys[at]).slice(0, 50),
    faults,
    async rows<Row>(read: (cell: CellReader<Key>, number: number) => Row) {
      const rows: Row[] = [];
      await paced(body, (row) => {
        if (grid.separated && row.cells.slice(written.length).some((cell) => tidy(cell) !== null))
          return void faults.add(row.number, '', 'extra_cells');
        const before = faults.count;
        const result = read(cellsOf(row), row.number);
        if (faults.count === before) rows.push(result);
      });
      return rows;
    },
  };
}

/** A cover sheet or a sheet of notes is passed over. Two sheets of data are refused, as either could be an old copy. */
function chooseSheet<Key extends string>(grids: Grid[], columns: Columns<Key>): { grid: Grid; header: Header<Key> } {
  const required = requiredOf(columns);
  const sheets = grids.map((grid) => {
    const top = grid.rows.slice(0, HEADING_DEPTH).map((row) => row.cells);
    return { grid, header: findHeader(top, columns) };
  });
  const whole = sheets.filter(
    ({ grid, header }) => grid.rows.length > header.index + 1 && required.every(([key]) => header.keys.includes(key)),
  );
  if (whole.length > 1) throw badFile('several_sheets', { value: whole.map(({ grid }) => grid.name).join(', ') });
  const best = whole[0] ?? sheets.toSorted((a, b) => b.header.known - a.header.known)[0];
  if (best?.header.known) return best;
  const names = (language: 'ru' | 'en'): string => required.map(([, column]) => column[language]).join(', ');
  throw badFile('no_headings', { value: names('en'), ru: names('ru') });
}

function nameColumns<Key extends string>(
  written: string[],
  { keys }: Header<Key>,
  columns: Columns<Key>,
  row: number,
): Partial<Record<Key, string>> {
  const faults = new Faults();
  const language = /\p{Script=Cyrillic}/u.test(written.join()) ? 'ru' : 'en';
  const headings: Partial<Record<Key, string>> = {};
  for (const [at, key] of keys.entries()) {
    if (!key) continue;
    if (headings[key]) faults.add(row, written[at]!, 'repeated_column', { value: columns[key][language] });
    headings[key] = written[at];
  }
  for (const [key, { [language]: value }] of requiredOf(columns))
    if (!headings[key]) faults.add(row, value, 'missing_column', { value });
  faults.refuseIfAny();
  return headings;
}

function requiredOf<Key extends string>(columns: Columns<Key>): [Key, Column][] {
  return (Object.entries(columns) as [Key, Column][]).filter(([, column]) => column.required);
}

/** Tables pasted one under another bring their headings along. */
function repeats(row: GridRow, headerRow: GridRow): boolean {
  return headerRow.cells.every((heading, at) => heading === row.cells[at]);
}

function shown(value: Value): string {
  return value instanceof Date ? (value.toJSON() ?? '') : String(value ?? '');
}
