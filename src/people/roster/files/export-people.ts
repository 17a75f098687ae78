import { sql } from 'kysely';
import type { Language } from '../../../contract/common.ts';
import { BY_NAME, summaries } from '../find-people.ts';
import { ChosenRows } from '../../../platform/database/chosen-rows.ts';
import type { Database } from '../../../platform/database/database.ts';
import { type Act, record } from '../../../platform/journal.ts';
import { cellsOf } from '../../../platform/spreadsheets/columns.ts';
import { headingsIn } from '../../../platform/spreadsheets/headings.ts';
import type { Sheet } from '../../../platform/spreadsheets/write.ts';
import { ROSTER_COLUMNS } from './columns.ts';

/** The active members, as the import reads them. */
export async function rosterSheet(database: Database, act: Act, language: Language): Promise<Sheet> {
  const { db } = database;
  const active = summaries(db).where('kind', '=', 'member').where('active', '=', true);
  const chosen = await ChosenRows.by(db, active.clearSelect().select('id').orderBy(BY_NAME));
  await record(db, act, { kind: 'roster.exported', data: { count: chosen.count } });
  const members = chosen.read((ids) =>
    summaries(db)
      .select(['email', 'phone'])
      .where(sql<boolean>`people.id = ANY (${ids})`)
      .execute(),
  );
  const keys = Object.keys(ROSTER_COLUMNS) as (keyof typeof ROSTER_COLUMNS)[];
  return {
    headings: headingsIn(language, ROSTER_COLUMNS),
    rows: cellsOf(members, (member) => keys.map((key) => member[key])),
  };
}
