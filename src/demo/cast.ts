import type { Role } from '../contract/access.ts';
import type { Demo } from '../contract/demo.ts';
import { grantRole, THE_INSTALLATION } from '../people/access/roles.ts';
import { issueCodes, reissueCodes } from '../people/sign-in/personal-codes.ts';
import type { Db } from '../platform/database/database.ts';
import type { Act } from '../platform/journal.ts';

/** The people of the sample roster whom one can sign in as. */
export type Cast = { personId: string; role: Role | null }[];

/**
 * Roles reach only the demo's own teams, and an administrator is made only where there is none:
 * an installation that someone has set up gets no demo code that opens everything.
 */
export async function castRoles(tx: Db, act: Act, teams: Record<'health' | 'club' | 'play', string>): Promise<Cast> {
  const admin = await tx.selectFrom('roles').select('id').where('role', '=', 'admin').executeTakeFirst();
  const parts: [Role | null, (string | undefined)[]][] = [
    [null, []],
    ['moderator', [teams.health, teams.club, teams.play]],
    ['reception', [teams.health, teams.play]],
    ['manager', [teams.club, teams.play]],
  ];
  if (!admin) parts.push(['admin', [undefined]]);
  const people = await tx
    .selectFrom('people')
    .select('id')
    .where('personnelNumber', 'is not', null)
    .where('email', 'is not', null)
    .where('id', 'not in', tx.selectFrom('bookings').select('personId'))
    .orderBy('personnelNumber')
    .limit(parts.length)
    .execute();
  const cast: Cast = [];
  for (const [at, [role, teamIds]] of parts.entries()) {
    const personId = people[at]!.id;
    if (role) for (const teamId of teamIds) await grantRole(tx, act, THE_INSTALLATION, { personId, role, teamId });
    cast.push({ personId, role });
  }
  return cast;
}

/** With `issuedAt`, only for those who still have the code made then. */
export async function codesFor(tx: Db, act: Act, cast: Cast, issuedAt?: Date): Promise<Demo> {
  const people = await tx
    .selectFrom('people')
    .select(['id', 'name'])
    .where(
      'id',
      'in',
      cast.map(({ personId }) => personId),
    )
    .where('active', '=', true)
    .execute();
  const ids = people.map(({ id }) => id);
  const codes = await (issuedAt ? reissueCodes(tx, act, ids, issuedAt) : issueCodes(tx, act, ids, { replace: true }));
  return {
    codes: cast.flatMap(({ personId, role }) =>
      people
        .filter(({ id }) => id === personId && codes.has(id))
        .map(({ name }) => ({ name, role, code: codes.get(personId)! })),
    ),
  };
}
