import { z } from 'zod';
import { Language } from './common.ts';

export const SpreadsheetFormat = z.enum(['csv', 'xlsx']);
export type SpreadsheetFormat = z.infer<typeof SpreadsheetFormat>;

export const ExportQuery = z.object({
  format: SpreadsheetFormat.default('xlsx'),
  language: Language.optional().describe("Of the headings. Left out, the installation's default."),
});
export type ExportQuery = z.output<typeof ExportQuery>;
