import { Figures, type Report, type ReportExportQuery, ReportTable } from '../contract/reports.ts';
import type { Caller } from '../platform/http/access.ts';
import { type Act, record } from '../platform/journal.ts';
import type { Platform } from '../platform/platform.ts';
import type { Sheet, Spreadsheet } from '../platform/spreadsheets/write.ts';
import { type Column, sheetOf } from './columns.ts';
import { inMajorUnits, type LedgerLine, ledgerLines } from './money.ts';
import { report } from './report.ts';
import { ONE_SNAPSHOT, select } from './selection.ts';
import { WORDS, type Words } from './words.ts';

/** The dashboard's own figures as tables, with the ledger's lines behind its sums. */
export async function exportReport(
  { database, db, settings }: Platform,
  caller: Caller,
  act: Act,
  eventId: string,
  query: ReportExportQuery,
): Promise<Spreadsheet> {
  const { format, language = settings.DEFAULT_LANGUAGE, table } = query;
  const selection = await select(db, caller, eventId, query);
  const sheets = await database.transaction(
    async (tx) => sheetsOf(await report(tx, selection, act.now), await ledgerLines(tx, selection), WORDS[language]),
    ONE_SNAPSHOT,
  );
  const { teamId } = selection;
  await record(db, act, { kind: 'report.exported', teamId, eventId, subjectId: eventId, data: { format, table } });
  const [first = 'totals', ...rest] = table ? [table] : ReportTable.options;
  return { format, language, sheets: [sheets[first], ...rest.map((name) => sheets[name])] };
}

function sheetsOf(shown: Report, ledger: LedgerLine[], words: Words): Record<ReportTable, Sheet> {
  const { column, table } = words;
  const figures = Figures.keyof().options.map((key): Column<Figures> => [words.figure[key], (row) => row[key]]);
  const byName = (name: 'locations' | 'services' | 'specialists', heading: string) =>
    sheetOf(table[name], shown[name], [[heading, (row) => row.name], ...figures]);
  return {
    totals: sheetOf(table.totals, [shown.totals], [...figures, [column.waiting, (row) => row.waiting]]),
    days: sheetOf(table.days, shown.days, [[column.date, ({ date }) => ({ date })], ...figures]),
    locations: byName('locations', column.location),
    services: byName('services', column.service),
    specialists: byName('specialists', column.specialist),
    demand: sheetOf(table.demand, shown.demand, [
      [column.service, (row) => row.service],
      [column.location, (row) => row.location ?? words.anyLocation],
      [column.waiting, (row) => row.waiting],
    ]),
    money: sheetOf(table.money, shown.money, [
      [column.method, (row) => words.method[row.method]],
      [column.currency, (row) => row.currency],
      [column.paid, (row) => inMajorUnits(row.paidMinor, row.currency)],
      [column.refunded, (row) => inMajorUnits(row.refundedMinor, row.currency)],
      [column.net, (row) => inMajorUnits(row.paidMinor - row.refundedMinor, row.currency)],
    ]),
    ledger: sheetOf(table.ledger, ledger, [
      [column.at, ({ at, timeZone }) => ({ instant: at, timeZone })],
      [column.timeZone, (line) => line.timeZone],
      [column.service, (line) => line.service],
      [column.method, (line) => words.method[line.method]],
      [
        column.amount,
        (line) => inMajorUnits(line.kind === 'refund' ? -line.amountMinor : line.amountMinor, line.currency),
      ],
      [column.currency, (line) => line.currency],
      [column.reference, (line) => line.reference],
      [column.id, (line) => line.bookingId],
    ]),
  };
}
