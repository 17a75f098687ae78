import type { RosterImport } from '../../../contract/imports.ts';
import { applyRoster } from '../apply-roster.ts';
import type { Db } from '../../../platform/database/database.ts';
import { ACCESS_CHANGED } from '../../../platform/http/streams.ts';
import type { Act } from '../../../platform/journal.ts';
import type { Platform } from '../../../platform/platform.ts';
import type { Upload } from '../../../platform/spreadsheets/upload.ts';
import { readRoster } from './read-roster.ts';

export interface PeopleImport {
  upload: Upload;
  act: Act;
  dryRun?: boolean;
  deactivateMissing?: boolean;
}

export async function importPeople(
  { db, database, settings, signals }: Platform,
  { upload, act, dryRun, deactivateMissing }: PeopleImport,
): Promise<RosterImport> {
  const { people, ignoredColumns } = await readRoster(upload, settings.DEFAULT_COUNTRY, await unnumberedNames(db));
  const { added, changed, removed, unchanged, examples, shutOut, ...notes } = await database.transaction((tx) =>
    applyRoster(tx, act, people, {
      dryRun,
      deactivateMissing,
      onProgress: (done, total) => upload.report('saving', done / total),
    }),
  );
  if (shutOut.length > 0) signals.send(ACCESS_CHANGED, shutOut);
  const counts = { added, changed, removed, unchanged };
  if (!dryRun) return counts;
  const lines = (['removed', 'changed', 'added'] as const).flatMap((change) =>
    examples[change].map(({ fields = [], ...person }) => ({ change, fields, ...person })),
  );
  return { ...counts, preview: { ...notes, ignoredColumns, lines } };
}

/** Namesakes are left out: without a number, nothing says which of them a row means. */
async function unnumberedNames(db: Db): Promise<Set<string>> {
  const members = await db
    .selectFrom('people')
    .select('searchName')
    .where('kind', '=', 'member')
    .where('personnelNumber', 'is', null)
    .where('erasedAt', 'is', null)
    .groupBy('searchName')
    .having((people) => people.fn.countAll(), '=', 1)
    .execute();
  return new Set(members.map(({ searchName }) => searchName));
}
