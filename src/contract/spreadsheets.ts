import { z } from 'zod';
import { Language } from './common.ts';

export const SpreadsheetFormat = z.enum(['csv', 'xlsx']);
export type SpreadsheetFormat = z.infer<typeof SpreadsheetFormat>;

export const ExportQuery = z.object({
  format: SpreadsheetFormat.default('xlsx'),
  language: Language.optional().describe("Of the headings. Left out, the installation's default."),
});
export type ExportQuery = z.output<typeof ExportQuery>;

/** What can be wrong in a file. The browser has its own wording for each. */
export type FileFault =
  | 'unreadable'
  | 'old_workbook'
  | 'no_headings'
  | 'no_rows'
  | 'several_sheets'
  | 'missing_column'
  | 'repeated_column'
  | 'broken_quotes'
  | 'extra_cells'
  | 'empty'
  | 'too_long'
  | 'too_many_names'
  | 'garbled'
  | 'formula_error'
  | 'no_letters'
  | 'not_text'
  | 'rounded'
  | 'date'
  | 'ambiguous_date'
  | 'time'
  | 'ambiguous_time'
  | 'number'
  | 'phone'
  | 'email'
  | 'deep_department'
  | 'repeated_person'
  | 'time_zone'
  | 'zone_needed'
  | 'zone_differs'
  | 'ambiguous_name'
  | 'not_yours'
  | 'ends_before_start'
  | 'shorter_than_visit'
  | 'skipped_time'
  | 'repeated_slot'
  | 'course_differs'
  | 'long_course'
  | 'resource_busy'
  | 'resource_taken'
  | 'below_booked'
  | 'booked'
  | 'other_name';

/** One of the `errors` of an `invalid_file` problem. */
export interface RowError {
  /** As a spreadsheet numbers it, from 1. It is 0 when no one row is at fault. */
  row: number;
  /** The heading as the file spells it, or empty. */
  column: string;
  message: string;
  reason: FileFault;
  /** What the message names besides: `value`, `otherRow`, `limit`. */
  facts: Record<string, string | number>;
}
