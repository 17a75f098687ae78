import { sql } from 'kysely';
import type { Db } from '../../platform/database/database.ts';
import { type Act, record } from '../../platform/journal.ts';
import { fold } from '../../platform/search-text.ts';
import { callersOf } from '../access/callers-of.ts';
import { activeAdmins, lockAdmins } from '../access/last-admin.ts';
import { pathKey } from '../rules/department-path.ts';
import type { RosterRow } from '../rules/match-roster.ts';
import { planRoster, type RosterField, type RosterPlan } from '../rules/plan-roster.ts';
import { lockRoster, placesOf, readMembers, type SaveOptions, savePlan } from './roster-store.ts';

export type { RosterRow };

export interface RosterOptions extends SaveOptions {
  dryRun?: boolean;
  /** The rows are everybody: members who are missing are deactivated, and listed ones are made active again. */
  deactivateMissing?: boolean;
}

export interface RosterExample {
  name: string;
  personnelNumber: string | null;
  fields?: RosterField[];
}

export interface RosterOutcome extends Pick<RosterPlan, 'unchanged' | 'stillInactive' | 'keptAdmins'> {
  added: number;
  changed: number;
  removed: number;
  newDepartments: string[];
  newWorkplaces: string[];
  /** The first few of each, for a preview. */
  examples: Record<'added' | 'changed' | 'removed', RosterExample[]>;
  /** Send ACCESS_CHANGED with these after the commit. */
  shutOut: string[];
}

const EXAMPLES = 50;

/** Brings the members in line with a roster. The same rows a second time change nothing. */
export async function applyRoster(
  tx: Db,
  act: Act,
  rows: readonly RosterRow[],
  options: RosterOptions = {},
): Promise<RosterOutcome> {
  const { dryRun = false, deactivateMissing = false, issuer } = options;
  // Comparing 100,000 people on a busy server can outlast the usual patience with a silent transaction.
  await sql`SET LOCAL idle_in_transaction_session_timeout = '60s'`.execute(tx);
  if (!dryRun) await lockRoster(tx);
  const adminIds = await (dryRun || !deactivateMissing ? activeAdmins(tx) : lockAdmins(tx));
  const plan = await planRoster(rows, await readMembers(tx, issuer), {
    deactivateMissing,
    adminIds,
    fromDirectory: issuer !== undefined,
  });
  const outcome = await describe(tx, plan);
  const { added, changed, removed } = outcome;
  if (dryRun || added + changed + removed === 0) return outcome;

  await savePlan(tx, act, plan, options);
  await record(tx, act, { kind: 'roster.applied', data: { added, changed, removed } });
  const removedIds = plan.removed.map((member) => member.id);
  return { ...outcome, shutOut: await callersOf(tx, removedIds) };
}

async function describe(tx: Db, { added, changed, removed, ...counts }: RosterPlan): Promise<RosterOutcome> {
  const unknown = async (
    table: 'departments' | 'workplaces',
    field: 'department' | 'workplace',
    keyOf: typeof fold,
  ): Promise<string[]> => {
    const stored = await tx
      .selectFrom(table)
      .select(sql<string>`${sql.ref(field === 'department' ? 'searchPath' : 'searchName')}`.as('key'))
      .execute();
    const seen = new Set(stored.map(({ key }) => key));
    return placesOf([...added, ...changed], field).filter((name) => !seen.has(keyOf(name)) && seen.add(keyOf(name)));
  };
  const firstOf = (people: RosterExample[]): RosterExample[] =>
    people.slice(0, EXAMPLES).map(({ name, personnelNumber, fields }) => ({ name, personnelNumber, fields }));
  return {
    ...counts,
    added: added.length,
    changed: changed.length,
    removed: removed.length,
    newDepartments: await unknown('departments', 'department', pathKey),
    newWorkplaces: await unknown('workplaces', 'workplace', fold),
    examples: { added: firstOf(added), changed: firstOf(changed), removed: firstOf(removed) },
    shutOut: [],
  };
}
