import type { Language } from '../../../contract/common.ts';
import { BY_NAME, summaries } from '../find-people.ts';
import type { Database } from '../../../platform/database/database.ts';
import { type Act, record } from '../../../platform/journal.ts';
import { headingsIn } from '../../../platform/spreadsheets/headings.ts';
import type { Sheet } from '../../../platform/spreadsheets/write.ts';
import { ROSTER_COLUMNS, type RosterColumn } from './columns.ts';

/** The active members, as the import reads them. */
export async function rosterSheet(database: Database, act: Act, language: Language): Promise<Sheet> {
  const members = await database.transaction(async (tx) => {
    const active = summaries(tx).select(['email', 'phone']).where('kind', '=', 'member').where('active', '=', true);
    const all = await active.orderBy(BY_NAME).execute();
    await record(tx, act, { kind: 'roster.exported', data: { count: all.length } });
    return all;
  });
  const keys = Object.keys(ROSTER_COLUMNS) as RosterColumn[];
  return {
    headings: headingsIn(language, ROSTER_COLUMNS),
    rows: members.map((member) => keys.map((key) => member[key])),
  };
}
