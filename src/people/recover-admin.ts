import type { Db } from '../platform/database/database.ts';
import { record } from '../platform/journal.ts';
import type { Foundation } from '../platform/platform.ts';
import { StartError } from '../platform/settings.ts';
import { activeAdmins } from './access/last-admin.ts';
import { grantRole, THE_INSTALLATION } from './access/roles.ts';
import { setUpLink } from './set-up.ts';
import { type EndFeed, replaceCode, resetAccess } from './sign-in/personal-codes.ts';

/**
 * Lets the operator back in, and returns the text to print. The member with this personnel number, e-mail or id
 * (by default the earliest administrator) becomes an active administrator with a new personal code.
 * Their password, sessions and calendar feed go, in case someone else has them.
 */
export async function recoverAdmin(
  foundation: Pick<Foundation, 'database' | 'settings' | 'clock'>,
  endFeed: EndFeed,
  login?: string,
): Promise<string> {
  const { database, settings, clock } = foundation;
  const personId = login ? await memberKnownAs(database.db, login) : (await activeAdmins(database.db))[0];
  if (!personId) return `There is no administrator yet. Make one at ${await setUpLink(foundation)}`;

  return database.transaction(async (tx) => {
    const act = { actorId: null, now: clock.now() };
    await tx.updateTable('people').set({ active: true }).where('id', '=', personId).execute();
    const { personName } = await grantRole(tx, act, THE_INSTALLATION, { personId, role: 'admin' });
    await resetAccess(tx, act, personId, endFeed);
    const code = await replaceCode(tx, act, personId);
    await record(tx, act, { kind: 'admin.recovered', personId, subjectId: personId });
    return [
      `${personName} is an administrator. Their old password, code, sessions and calendar link no longer work.`,
      `Sign in at ${settings.BASE_URL}/sign-in with the personal code ${code}, then set a new password under Account.`,
    ].join('\n');
  });
}

async function memberKnownAs(db: Db, login: string): Promise<string> {
  const members = await db
    .selectFrom('people')
    .select(['id', 'name'])
    .where('kind', '=', 'member')
    .where('erasedAt', 'is', null)
    .where((person) =>
      person.or([
        person('personnelNumber', '=', login),
        person('email', '=', login.toLowerCase()),
        person(person.cast('id', 'text'), '=', login),
      ]),
    )
    .execute();
  const [member, another] = members;
  if (!member) throw new StartError('No member has that personnel number or e-mail address.');
  if (another)
    throw new StartError(
      [
        'Several members match. Give one of these ids instead:',
        ...members.map(({ id, name }) => `  ${id}  ${name}`),
      ].join('\n'),
    );
  return member.id;
}
