/** Who may book an event, a location or a service. A list that is missing or empty is not given. */
export interface Eligibility {
  departmentIds?: string[];
  workplaceIds?: string[];
  personIds?: string[];
}

export interface Applicant {
  id: string;
  /** Their department and every one above it. */
  departmentIds: readonly string[];
  workplaceId: string | null;
}

export type Ineligible = 'department' | 'workplace' | 'not_listed';

/** Why the person fails this one level, or undefined when they pass. A list of people alone admits only them. */
export function whyIneligible(rule: Eligibility | null, person: Applicant): Ineligible | undefined {
  if (!rule) return undefined;
  const { departmentIds = [], workplaceIds = [], personIds = [] } = rule;
  if (personIds.includes(person.id)) return undefined;
  if (departmentIds.length > 0 && !person.departmentIds.some((id) => departmentIds.includes(id))) return 'department';
  if (workplaceIds.length > 0 && !workplaceIds.some((id) => id === person.workplaceId)) return 'workplace';
  if (personIds.length > 0 && departmentIds.length + workplaceIds.length === 0) return 'not_listed';
  return undefined;
}
