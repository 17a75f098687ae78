import { sql } from 'kysely';
import type { Db } from '../../platform/database/database.ts';

/** These people and the API tokens that they made: the keys for ACCESS_CHANGED when the people are shut out. */
export async function callersOf(db: Db, personIds: readonly string[]): Promise<string[]> {
  const tokens = await db
    .selectFrom('apiTokens')
    .innerJoin('roles', 'roles.id', 'issuerRoleId')
    .select('apiTokens.id')
    .where(sql<boolean>`person_id = ANY (${personIds})`)
    .execute();
  return [...personIds, ...tokens.map((token) => token.id)];
}
