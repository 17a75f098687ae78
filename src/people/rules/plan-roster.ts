import { fold } from '../../platform/search-text.ts';
import { paced } from '../../platform/spreadsheets/pace.ts';
import { pathKey } from './department-path.ts';
import { matchRoster, type Member, type RosterRow } from './match-roster.ts';

export type RosterField =
  'name' | 'personnelNumber' | 'email' | 'phone' | 'department' | 'workplace' | 'active' | 'subject';

export interface RosterPlan {
  added: Omit<Member, 'id'>[];
  changed: (Member & { fields: RosterField[] })[];
  removed: Member[];
  unchanged: number;
  /** Listed, but deactivated earlier and staying so. */
  stillInactive: number;
  /** Missing from the rows, but kept because no administrator would be left. */
  keptAdmins: number;
}

export interface RosterTerms {
  /** The rows are everybody: whoever is missing is deactivated, and whoever is listed is active. */
  deactivateMissing: boolean;
  /** The rows come from a directory, and say nothing about people it never listed or who are suspended here. */
  fromDirectory: boolean;
  adminIds: readonly string[];
}

const exact = (value: string): string => value;
const COMPARED_AS = { name: exact, email: exact, phone: exact, department: pathKey, workplace: fold, subject: exact };
const NOBODY = {
  name: '',
  personnelNumber: null,
  email: null,
  phone: null,
  department: null,
  workplace: null,
  subject: null,
  active: true,
  suspended: false,
};

/** Asynchronous only so that comparing 100,000 people holds up nobody's booking. */
export async function planRoster(
  rows: readonly RosterRow[],
  members: readonly Member[],
  terms: RosterTerms,
): Promise<RosterPlan> {
  const plan: RosterPlan = { added: [], changed: [], removed: [], unchanged: 0, stillInactive: 0, keptAdmins: 0 };
  const matches = await matchRoster(rows, members);
  const numbersInUse = new Set(members.map((member) => member.personnelNumber));

  await paced(rows, (row) => {
    const member = matches.get(row);
    const change = differences(row, member ?? NOBODY);
    // A directory may give two people one number; it stays with whoever had it first. Lost zeros are not a change.
    const number = row.personnelNumber;
    if (number && !numbersInUse.has(number) && number !== member?.personnelNumber?.replace(/^0+/, '')) {
      change.personnelNumber = number;
      numbersInUse.add(number);
    }
    if (!member) return void plan.added.push({ ...NOBODY, ...change });
    if (!member.active && terms.deactivateMissing && !(terms.fromDirectory && member.suspended)) change.active = true;
    else if (!member.active) plan.stillInactive++;
    const fields = Object.keys(change) as RosterField[];
    if (fields.length > 0) plan.changed.push({ ...member, ...change, fields });
    else plan.unchanged++;
  });

  if (!terms.deactivateMissing) return plan;
  const listed = new Set(matches.values());
  const missing = members.filter(
    (member) => member.active && !listed.has(member) && (member.subject !== null || !terms.fromDirectory),
  );
  const missingIds = new Set(missing.map((member) => member.id));
  const kept = terms.adminIds.every((id) => missingIds.has(id)) ? terms.adminIds : [];
  return { ...plan, removed: missing.filter((member) => !kept.includes(member.id)), keptAdmins: kept.length };
}

function differences(row: RosterRow, member: Omit<Member, 'id'>): Partial<Member> {
  const changes = (Object.keys(COMPARED_AS) as (keyof typeof COMPARED_AS)[]).flatMap((field) => {
    const [given, stored] = [row[field], member[field]];
    if (given === undefined || given === stored) return [];
    const [wanted, held] = [given, stored].map((value) => COMPARED_AS[field](value ?? ''));
    return wanted === held ? [] : [[field, wanted ? given : null] as const];
  });
  return Object.fromEntries(changes);
}
