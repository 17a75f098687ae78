import type { Register } from '../contract/reception.ts';
import type { ExportQuery } from '../contract/spreadsheets.ts';
import type { Caller } from '../platform/http/access.ts';
import { type Act, record } from '../platform/journal.ts';
import type { Platform } from '../platform/platform.ts';
import { found } from '../platform/refusal.ts';
import { type Column, sheetOf } from '../platform/spreadsheets/columns.ts';
import type { Spreadsheet } from '../platform/spreadsheets/write.ts';
import { catalogueOf } from '../platform/wording.ts';
import { wallAsUtc } from '../platform/zones.ts';
import { slotScope } from '../seats/scopes.ts';
import { readRegister } from './register.ts';

type Pupil = Register['people'][number];

/** People down and meetings across, as on the screen. */
export async function exportRegister(
  { db, settings }: Platform,
  caller: Caller,
  act: Act,
  slotId: string,
  { format, language = settings.DEFAULT_LANGUAGE }: ExportQuery,
): Promise<Spreadsheet> {
  const { people, meetings, timeZone } = await readRegister(db, caller, slotId, act.now);
  const { teamId, eventId } = found(await slotScope(db, slotId));
  const { column, figure, table, status, attendance, changedGroup } = catalogueOf(language, 'exports');
  const when = new Intl.DateTimeFormat(language === 'en' ? 'en-GB' : language, {
    dateStyle: 'short',
    timeStyle: 'short',
    timeZone: 'UTC',
  });
  const wordFor = (mark?: Pupil['marks'][number]) => mark && (mark === 'not_booked' ? '—' : attendance[mark]);
  const marks = meetings.map(({ start, resources }, at): Column<Pupil> => [
    [when.format(wallAsUtc(start, timeZone)), ...(resources ?? [])].join(', '),
    (pupil) => wordFor(pupil.marks[at]),
  ]);
  const count = (wanted: string) => (pupil: Pupil) => pupil.marks.filter((mark) => mark === wanted).length;
  const data = { format, rows: people.length };
  await record(db, act, { kind: 'bookings.exported', teamId, eventId, subjectId: eventId, data });
  const sheet = sheetOf(table.register, people, [
    [column.name, ({ name }) => name],
    [column.owner, ({ ownerName }) => ownerName],
    [column.status, (pupil) => (pupil.moved ? changedGroup : status[pupil.status])],
    ...marks,
    [figure.arrived, count('arrived')],
    [figure.noShow, count('no_show')],
    [figure.skipped, count('skipped')],
  ]);
  return { format, language, sheets: [sheet] };
}
