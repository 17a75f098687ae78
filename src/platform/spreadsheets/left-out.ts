import type { LeftOut } from '../../contract/file-layout.ts';
import type { Sheet } from './choose-sheets.ts';
import { textsOf } from './find-header.ts';
import type { GridRow } from './grid.ts';
import { tidy } from './values.ts';

const MAX_LISTED = 200;

/** Whatever the file has that is not read. */
export function leftOutOf<Key extends string>(sheets: readonly Sheet<Key>[]): LeftOut {
  const leftOut: LeftOut = { sheets: [], columns: [], rows: [], rowCount: 0 };
  const columns = new Set<string>();
  for (const sheet of sheets) {
    const { grid, header, sorted, groupings, missing, body } = sheet;
    if (!sheet.used) {
      const hasTable = missing.length === 0 && body.length > 0;
      leftOut.sheets.push({ name: grid.name, reason: grid.hidden ? 'hidden' : hasTable ? 'not_chosen' : 'no_table' });
      continue;
    }
    const add = (row: GridRow, reason: LeftOut['rows'][number]['reason']): void => {
      if (++leftOut.rowCount > MAX_LISTED) return;
      const text = textsOf(row).join(' · ').slice(0, 200);
      leftOut.rows.push({ ...(sheets.length > 1 && { sheet: grid.name }), row: row.number, reason, text });
    };
    for (const row of grid.rows.slice(0, header.first)) if (row !== sorted[0]?.row) add(row, 'title');
    for (const { row, kind } of sorted)
      if (kind !== 'record' && kind !== 'doubtful' && kind !== 'continuation' && kind !== 'group')
        add(row, kind === 'other_headings' ? 'headings' : kind);
    for (const { id, heading, letter, at, meaning } of sheet.columns) {
      if (meaning) continue;
      // A column may hold nothing but the heads of groups, or the line to sign on.
      if (heading && letter) columns.add(heading);
      else if (letter && body.some(({ cells }) => tidy(cells[at]) !== null)) columns.add(id);
      for (const row of groupings.find((grouping) => grouping.at === at)?.heads ?? []) add(row, 'group');
    }
  }
  return { ...leftOut, columns: [...columns] };
}
