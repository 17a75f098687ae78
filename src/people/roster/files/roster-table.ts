import { fold } from '../../../platform/search-text.ts';
import { calendarDate } from '../../../platform/spreadsheets/dates.ts';
import type { GridCell } from '../../../platform/spreadsheets/grid.ts';
import type { FileColumn, TableKind } from '../../../platform/spreadsheets/table-kind.ts';
import { readCell, shown } from '../../../platform/spreadsheets/values.ts';
import { ROSTER_MEANINGS, type RosterColumn } from './columns.ts';

type Column = FileColumn<RosterColumn>;

/** What stands in these two columns when the row is a total, a signature or the head of a group. */
export const NOT_A_NUMBER =
  /^([Ии]того|ИТОГО|[Вв]сего|ВСЕГО|Total)|:$|\p{L}{2} \p{L}{3}|^[А-ЯЁ][а-яё]{4,}$|^\d\d\.\d\d\.(19|20)\d\d$/u;
export const NOT_A_NAME =
  /^\d+ |(^| )(итого?|всего)([ :]|$)|^total$|:$|_{3}|^(отдел|отделение|цех|участок|служба|управление|департамент|дирекция|склад|бухгалтерия|администрация|производство|филиал)( |$)/i;

const HAS_LEFT = /^(уволен|увольнение|не ?актив|отключен|деактивир|dismissed|terminated|inactive|disabled)/;
const [YES, NO] = [/^(да|yes|y|true|истина|1)$/, /^(нет|no|n|false|ложь|0)$/];

/** `unnumbered` are the folded names of members who have no personnel number. */
export function rosterTable(unnumbered: ReadonlySet<string>, now: Date): TableKind<RosterColumn> {
  // Not as it is shown, where «нет» is an empty cell.
  const says =
    (words: RegExp) =>
    (cell: GridCell): boolean =>
      words.test(fold(typeof cell === 'string' ? cell.trim() : shown(cell)));
  const today = now.toISOString().slice(0, 10);
  const isOver = (cell: GridCell): boolean => {
    const lastDay = readCell(cell, calendarDate);
    return typeof lastDay === 'string' && lastDay < today;
  };
  return {
    name: 'roster',
    columns: ROSTER_MEANINGS,
    unrelated:
      /руководител|начальник|manager|supervisor|\bhead|код (подр|отд|цех)|(department|division).?(id|code|number)|внутренн|добавочн|extension|ipphone|факс|fax|домашн|home|экстренн|emergency|должност|дата|date|рождени|снилс|инн$|паспорт|principal|distinguished|примечани|коммент|comment|note/,
    qualifiers:
      /руководител|начальник|родствен|экстренн|внутренн|добавочн|manager|supervisor|emergency|(^|[ (])код($|[ )])/,
    refine: refineName,
    isRecord(cell) {
      const [number, name] = [shown(cell('personnelNumber')), shown(cell('name') ?? cell('surname'))];
      if (!number) return unnumbered.has(fold(name));
      return /\d/.test(number) && !NOT_A_NUMBER.test(number) && /\p{L}/u.test(name) && !NOT_A_NAME.test(name);
    },
    struckOut: (cells) =>
      (cells('status').some(says(HAS_LEFT)) ||
        cells('active').some(says(NO)) ||
        cells('dismissed').some((cell) => [says(YES), says(HAS_LEFT), isOver].some((test) => test(cell)))) &&
      'left',
    groups: { sure: 'department', likely: ['department', 'workplace'] },
    identity: ['name', 'surname', 'personnelNumber'],
  };
}

function refineName(columns: Column[]): void {
  // Active Directory's `Name` may be a login, and 1C's «Сотрудник» may end in a remark.
  const whole = columns.filter(({ meaning }) => meaning === 'name');
  const lesser = whole.filter(({ heading }) => /^(name|сотрудник)$/i.test(heading));
  if (lesser.length < whole.length) for (const column of lesser) column.meaning = null;
  const find = (key: RosterColumn): Column | undefined => columns.find(({ meaning }) => meaning === key);
  const [surname, firstName, patronymic] = [find('surname'), find('firstName'), find('patronymic')];
  const full = find('name');
  if (!full) {
    if (!surname && firstName) Object.assign(firstName, { meaning: 'name', question: true });
    if (surname && !firstName) surname.question = true;
    return;
  }
  const within = ({ samples }: Column): boolean =>
    samples.length === 0 ||
    samples.some((part) => full.samples.some((name) => fold(shown(name)).includes(fold(shown(part)))));
  const oneWord = full.samples.every((name) => !shown(name).includes(' '));
  if (surname && firstName && oneWord) full.meaning = null;
  else if (surname && !firstName && /^name$/i.test(full.heading) && (oneWord || !within(surname)))
    full.meaning = 'firstName';
  else
    for (const part of [firstName, patronymic]) {
      if (part && ((surname && firstName) || within(part))) part.meaning = null;
      else if (part) part.question = true;
    }
}
