import { z } from 'zod';
import { Flag, LocalDate } from './common.ts';
import { FileQuery, FileReport } from './file-layout.ts';

const ImportQuery = FileQuery.extend({
  filename: z.string().max(500).optional().describe('Not relied on: the bytes say which format it is.'),
  dryRun: Flag.optional().describe('Check the file and answer with a `preview`, but save nothing.'),
});

export const BookedChoice = z.enum(['refuse', 'keep', 'withdraw']);
export type BookedChoice = z.infer<typeof BookedChoice>;

export const ScheduleImportQuery = ImportQuery.extend({
  booked: BookedChoice.optional().describe('For booked slots that the file no longer has. `refuse` unless given.'),
});

export const RosterImportQuery = ImportQuery.extend({
  deactivateMissing: Flag.optional().describe('The file is the whole roster: deactivate members who are not in it.'),
});

const Counts = FileReport.extend({ added: z.int(), changed: z.int(), removed: z.int(), unchanged: z.int() });
const Names = z.array(z.string());

/** Slots of one service, specialist, location and date that meet the same fate. */
export const ScheduleLine = z.object({
  change: z.enum(['added', 'changed', 'removed', 'kept']),
  location: z.string(),
  service: z.string(),
  specialist: z.string(),
  date: LocalDate,
  from: z.string(),
  to: z.string(),
  slots: z.int(),
  booked: z.int(),
});
export type ScheduleLine = z.infer<typeof ScheduleLine>;

export const ScheduleImport = Counts.extend({
  preview: z
    .object({
      newLocations: Names,
      newServices: Names,
      newSpecialists: Names,
      extendedServices: Names.describe('Tied to some locations, and to be offered at more.'),
      ignoredColumns: Names,
      stayWithdrawn: z.int().describe('Slots of the file that staff have withdrawn. They count as unchanged.'),
      lines: z.array(ScheduleLine).describe('The first 200 of each kind of change.'),
    })
    .optional(),
});
export type ScheduleImport = z.infer<typeof ScheduleImport>;

export const RosterImport = Counts.extend({
  preview: z
    .object({
      newDepartments: Names,
      newWorkplaces: Names,
      stillInactive: z.int().describe('In the file, but deactivated earlier. `deactivateMissing` brings them back.'),
      keptAdmins: z.int().describe('Not in the file, but kept so that there is an administrator.'),
      ignoredColumns: Names,
      lines: z
        .array(
          z.object({
            change: z.enum(['added', 'changed', 'removed']),
            personnelNumber: z.string().nullable(),
            name: z.string(),
            fields: Names.describe('Those that change.'),
          }),
        )
        .describe('The first 50 of each kind of change.'),
    })
    .optional(),
});
export type RosterImport = z.infer<typeof RosterImport>;
