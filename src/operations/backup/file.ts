import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { z } from 'zod';
import { StartError } from '../../platform/settings.ts';

// A backup is gzipped lines of JSON: a header, each table's heading followed by its rows, and an end. A row is an
// array of values in PostgreSQL's own text form, which every version of either engine reads back exactly.

export const FORMAT = 'slotkeeper backup 1';

const Header = z.object({
  format: z.literal(FORMAT),
  createdAt: z.iso.datetime(),
  migrations: z.array(z.string()),
  /** The service was stopped. The stop log in this folder says whether it has run since. */
  stopped: z.object({ id: z.string(), folder: z.string() }).optional(),
});
const Heading = z.object({ table: z.string(), columns: z.array(z.string()) });
const End = z.object({ rowCount: z.int(), sequences: z.record(z.string(), z.string()) });

export type Header = z.infer<typeof Header>;
export type Heading = z.infer<typeof Heading>;
export type End = z.infer<typeof End>;

/** Rows stay unparsed: the database reads them. */
export type Part = Header | Heading | { rows: string[] } | End;

const BATCH_CHARACTERS = 1_000_000;

/** Reads the file through, and gives its header if it is whole. */
export async function verifyBackup(file: string): Promise<Header> {
  let header: Header | undefined;
  for await (const part of readBackup(file)) if ('format' in part) header = part;
  return header!;
}

/** Throws, at the latest after the last part, if the file is cut short, altered or something else. */
export async function* readBackup(file: string): AsyncGenerator<Part> {
  const bytes = pipeline(createReadStream(file), createGunzip(), () => undefined);
  try {
    yield* partsOf(createInterface({ input: bytes, crlfDelay: Infinity }));
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    if (syscall) throw new StartError(`${file} cannot be read (${code}).`);
    throw new StartError(`${file} is damaged, or is not a Slotkeeper backup. Nothing was restored.`);
  } finally {
    bytes.destroy();
  }
}

async function* partsOf(lines: AsyncIterable<string>): AsyncGenerator<Part> {
  let last: Header | Heading | End | undefined;
  let rows: string[] = [];
  let characters = 0;
  let rowCount = 0;
  for await (const line of lines) {
    const isRow = line.startsWith('[') && last !== undefined && 'table' in last;
    if (rows.length > 0 && (!isRow || characters > BATCH_CHARACTERS)) {
      yield { rows };
      rows = [];
      characters = 0;
    }
    if (isRow) {
      rows.push(line);
      characters += line.length;
      rowCount++;
    } else {
      last = (last ? Heading.or(End) : Header).parse(JSON.parse(line));
      yield last;
    }
  }
  if (!last || !('rowCount' in last) || last.rowCount !== rowCount) throw new Error('The end is missing');
}
