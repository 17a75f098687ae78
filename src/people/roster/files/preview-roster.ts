import type { RosterImport, RosterLine } from '../../../contract/imports.ts';
import type { RosterPlan } from '../../rules/plan-roster.ts';
import type { RosterOutcome } from '../apply-roster.ts';

type Preview = NonNullable<RosterImport['preview']>;

/** Puts into words the very plan that saving carries out. */
export function previewRoster({
  plan,
  renames,
  newDepartments,
  newWorkplaces,
}: RosterOutcome): Omit<Preview, 'ignoredColumns' | 'emptiedRules' | 'leaverBookings' | 'stamp'> {
  return {
    newDepartments,
    newWorkplaces,
    renames,
    stillInactive: plan.stillInactive,
    keptAdmins: plan.keptAdmins,
    otherNames: plan.doubts.map(({ key, row, member, same }) => ({
      key,
      personnelNumber: member.personnelNumber!,
      from: member.name,
      to: row.name,
      same,
    })),
    erased: plan.erased.map(({ key, row, added }) => ({
      key,
      personnelNumber: row.personnelNumber ?? null,
      name: row.name,
      added,
    })),
    lines: linesOf(plan),
  };
}

function linesOf({ removed, changed, added }: RosterPlan): RosterLine[] {
  const plain =
    (change: RosterLine['change']) =>
    ({ personnelNumber, name }: RosterPlan['added'][number]): RosterLine => ({
      change,
      personnelNumber,
      name,
      fields: [],
    });
  const compared = (member: RosterPlan['changed'][number]): RosterLine => ({
    ...plain('changed')(member),
    fields: member.fields,
    values: member.fields.flatMap((field) =>
      field === 'active' ? [] : { field, from: member.was[field], to: member[field] },
    ),
  });
  return [...removed.map(plain('removed')), ...changed.map(compared), ...added.map(plain('added'))];
}
