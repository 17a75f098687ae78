import type { SetUp } from '../contract/sessions.ts';
import type { Database, Db } from '../platform/database/database.ts';
import { hashOf, newToken } from '../platform/ids.ts';
import type { Foundation } from '../platform/platform.ts';
import { Refusal } from '../platform/refusal.ts';
import { activeAdmins } from './access/last-admin.ts';
import { grantRole, THE_INSTALLATION } from './access/roles.ts';
import { insertPerson } from './roster/save-person.ts';
import { hashPassword, storePassword } from './sign-in/passwords.ts';
import { openSession } from './sign-in/sessions.ts';

/**
 * A new link for making the first administrator, or null when there is one. Earlier links stay good, since each
 * instance prints its own. The secret is in the fragment, which no proxy logs.
 */
export async function setUpLink({
  database: { db },
  settings,
}: Pick<Foundation, 'database' | 'settings'>): Promise<string | null> {
  if (!(await needsSetUp(db))) return null;
  const token = newToken();
  await db
    .insertInto('setUpLinks')
    .values({ tokenHash: hashOf(token) })
    .execute();
  return `${settings.BASE_URL}/setup#${token}`;
}

export async function needsSetUp(db: Db): Promise<boolean> {
  return (await activeAdmins(db)).length === 0;
}

/** Makes the first administrator and returns their session's token. */
export async function setUp(database: Database, now: Date, { token, password, ...details }: SetUp): Promise<string> {
  const link = database.db.selectFrom('setUpLinks').selectAll().where('tokenHash', '=', hashOf(token));
  const spent = new Refusal('wrong_credentials', {
    reason: 'set_up_link',
    detail: 'The set-up link is wrong or has been used.',
  });
  if (!(await link.executeTakeFirst())) throw spent;
  const hash = await hashPassword(password);

  return database.transaction(async (tx) => {
    // Deleting every link makes a second set-up wait here, and then find none.
    const links = await tx.deleteFrom('setUpLinks').returningAll().execute();
    if (!links.some(({ tokenHash }) => tokenHash === hashOf(token)) || !(await needsSetUp(tx))) throw spent;
    const act = { actorId: null, now };
    const personId = await insertPerson(tx, act, {
      ...details,
      personnelNumber: details.personnelNumber || null,
      kind: 'member',
    });
    await grantRole(tx, act, THE_INSTALLATION, { personId, role: 'admin' });
    await storePassword(tx, act, personId, hash);
    return openSession(tx, now, { personId, method: 'password', kiosk: false });
  });
}
