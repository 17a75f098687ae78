import { z } from 'zod';
import { Flag } from './common.ts';

/** How far down the headings may be, under a title and notes. */
export const HEADING_DEPTH = 50;

/** In place of a meaning, for a column that is not to be read. */
export const IGNORE = 'ignore';
/** Two things that are not columns, but can stand for one: rows that head a group, and the sheet's name. */
export const GROUP_ROWS = '#groups';
export const SHEET_NAME = '#sheet';

function json<Schema extends z.ZodType>(schema: Schema): z.ZodCodec<z.ZodString, Schema> {
  return z.codec(z.string().max(10_000), schema, {
    decode(written, { issues }) {
      try {
        return JSON.parse(written) as z.input<Schema>;
      } catch {
        issues.push({ code: 'invalid_format', format: 'json', input: written, message: 'Must be JSON' });
        return z.NEVER;
      }
    },
    encode: (value) => JSON.stringify(value),
  });
}

/** What both imports take, to say how a file is read. */
export const FileQuery = z.object({
  columns: json(z.record(z.string(), z.string()))
    .optional()
    .describe('JSON: what columns hold, by heading, such as `{"ФИО врача":"specialist","Обед":"ignore"}`.'),
  sheets: json(z.array(z.string()).min(1)).optional().describe('JSON: the names of the sheets to read.'),
  headingRow: z.coerce
    .number<string | number>()
    .int()
    .min(0)
    .optional()
    .describe('The row that has the headings, or 0 when there are none. Left out, it is found.'),
  layout: Flag.optional().describe('Add `layout` to the answer, and to a 422: the first rows, and how they are read.'),
  progressId: z
    .string()
    .regex(/^[\w-]{1,36}$/)
    .optional()
    .describe('Any new word. `GET /imports/live` streams how far the import has got.'),
});
export type FileQuery = z.output<typeof FileQuery>;
export type LayoutChoice = Pick<FileQuery, 'columns' | 'sheets' | 'headingRow'>;

const ColumnLayout = z.object({
  id: z.string().describe('Its key in `columns`: the heading, or its letter when that is empty or repeated.'),
  heading: z.string(),
  letter: z.string().describe('Empty for the rows that head groups, and for the name of the sheet.'),
  meaning: z.string().nullable().describe('Null when it is left out. In a `question`, our guess.'),
  question: z.boolean(),
});

const SheetLayout = z.object({
  name: z.string(),
  hidden: z.boolean(),
  used: z.boolean(),
  question: z.boolean(),
  remembered: z.boolean().describe('Read as an earlier file with these headings was.'),
  headingRow: z.int(),
  columns: z.array(ColumnLayout),
  rows: z.array(z.object({ row: z.int(), cells: z.array(z.string()) })).describe('The first few, by `columns`.'),
});
export type SheetLayout = z.infer<typeof SheetLayout>;

export const FileLayout = z.object({
  meanings: z.array(z.string()).describe('What a column of this import can hold.'),
  sheets: z.array(SheetLayout),
});
export type FileLayout = z.infer<typeof FileLayout>;

export const LeftOut = z.object({
  sheets: z.array(z.object({ name: z.string(), reason: z.enum(['hidden', 'no_table', 'not_chosen']) })),
  columns: z.array(z.string()),
  rows: z
    .array(
      z.object({
        sheet: z.string().optional(),
        row: z.int(),
        reason: z.enum(['title', 'headings', 'group', 'total', 'signature', 'day_off', 'cancelled', 'left']),
        text: z.string(),
      }),
    )
    .describe('The first 200.'),
  rowCount: z.int(),
});
export type LeftOut = z.infer<typeof LeftOut>;

/** What both imports add to their answer. */
export const FileReport = z.object({
  leftOut: LeftOut.optional().describe('Whatever the file has that was not read. Absent when all of it was.'),
  layout: FileLayout.optional(),
});
export type FileReport = z.infer<typeof FileReport>;

export const IMPORT_STAGES = ['reading', 'checking', 'saving'] as const;
export type ImportStage = (typeof IMPORT_STAGES)[number];

export interface ImportProgress {
  progressId: string;
  stage: ImportStage;
  percent: number;
}
