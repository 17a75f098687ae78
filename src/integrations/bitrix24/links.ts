import { sql } from 'kysely';
import { readMembers } from '../../people/roster/roster-store.ts';
import { matchRoster, type Member, type RosterRow } from '../../people/rules/match-roster.ts';
import type { Db } from '../../platform/database/database.ts';
import type { InstallationKey } from '../../platform/key/installation-key.ts';
import type { Settings } from '../../platform/settings.ts';
import { type Mapping, mayBeTheSame } from '../rules/portal-people.ts';
import { ISSUER_PREFIX, type Portal } from './settings.ts';

export function mappingOf(portal: Portal, settings: Settings): Mapping {
  return {
    personnelField: portal.BITRIX24_PERSONNEL_FIELD,
    workplaceField: portal.BITRIX24_WORKPLACE_FIELD,
    trustEmail: portal.BITRIX24_TRUST_EMAIL,
    country: settings.DEFAULT_COUNTRY,
  };
}

/** What is hashed to know an erased person's account again. */
export function identityMark(issuer: string, subject: string): string {
  return `${issuer} ${subject}`;
}

export async function countLinked(db: Db, issuer: string): Promise<number> {
  const { rows } = await sql<{ count: number }>`
    SELECT count(*) FROM identities JOIN people ON id = person_id WHERE issuer = ${issuer} AND active`.execute(db);
  return rows[0]!.count;
}

/** Taking a moved portal for a new one would double its people, and the reverse would hand over their accounts. */
export async function mayHaveMoved(db: Db, portal: Portal): Promise<boolean> {
  if (portal.BITRIX24_LINKS_HOST) return false;
  const { rows } = await sql<{ moved: boolean }>`
    SELECT count(*) > 2 * count(*) FILTER (WHERE issuer = ${portal.issuer}) AS moved
    FROM identities JOIN people ON id = person_id WHERE starts_with(issuer, ${ISSUER_PREFIX}) AND active`.execute(db);
  return rows[0]!.moved;
}

/** Sorts out the portal users who must not become new members. */
export async function sortOut<Row extends RosterRow & { subject: string }>(
  db: Db,
  key: InstallationKey,
  issuer: string,
  rows: readonly Row[],
): Promise<Record<'admitted' | 'unmatched' | 'erased', Row[]>> {
  const members = await readMembers(db, issuer);
  const matches = await matchRoster(rows, members);
  const matched = new Set(matches.values());
  const byAddress = new Map<string | null | undefined, Member[]>();
  for (const member of members) {
    if (!member.email || matched.has(member)) continue;
    byAddress.set(member.email, [...(byAddress.get(member.email) ?? []), member]);
  }
  const erased = new Set((await db.selectFrom('bitrixErasures').selectAll().execute()).map((row) => row.identityHash));
  const isErased = (row: Row): boolean =>
    key.hashes(identityMark(issuer, row.subject)).some((hash) => erased.has(hash));

  const sorted = { admitted: [] as Row[], unmatched: [] as Row[], erased: [] as Row[] };
  for (const row of rows) {
    if (matches.has(row)) sorted.admitted.push(row);
    else if (byAddress.get(row.email)?.some((member) => mayBeTheSame(row, member))) sorted.unmatched.push(row);
    else sorted[isErased(row) ? 'erased' : 'admitted'].push(row);
  }
  return sorted;
}
