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
  | 'password'
  | 'no_headings'
  | 'no_rows'
  | 'unclear_sheet'
  | 'unknown_sheet'
  | 'unknown_column'
  | 'unclear_column'
  | 'unclear_groups'
  | 'nested_groups'
  | 'other_headings'
  | 'missing_column'
  | 'repeated_column'
  | 'broken_quotes'
  | 'extra_cells'
  | 'empty'
  | 'too_long'
  | 'too_many_names'
  | 'garbled'
  | 'formula_error'
  | 'unsaved_formula'
  | 'ambiguous_lines'
  | 'several_people'
  | 'not_a_person'
  | 'no_letters'
  | 'not_text'
  | 'rounded'
  | 'date'
  | 'ambiguous_date'
  | 'wrong_weekday'
  | 'no_date'
  | 'dates_differ'
  | 'several_days'
  | 'time_range'
  | 'ranges_order'
  | 'half_a_break'
  | 'ambiguous_length'
  | 'time'
  | 'ambiguous_time'
  | 'number'
  | 'phone'
  | 'phone_extension'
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
  /** Given when the file has more than one. */
  sheet?: string;
  /** As a spreadsheet numbers it, from 1. It is 0 when no one row is at fault. */
  row: number;
  /** The heading as the file spells it, or empty. */
  column: string;
  message: string;
  reason: FileFault;
  /** What the message names besides: `value`, `otherRow`, `limit`. */
  facts: Record<string, string | number>;
}
