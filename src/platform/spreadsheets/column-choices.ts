import { sql } from 'kysely';
import type { Db } from '../database/database.ts';
import type { Choices } from './upload.ts';

export async function recallChoices(db: Db, teamId: string | null, signatures: string[]): Promise<Choices> {
  const rows = await db
    .selectFrom('columnChoices')
    .select(['signature', 'answers'])
    .where(sql<boolean>`signature = ANY (${signatures})`)
    .where('teamId', 'is not distinct from', teamId)
    .execute();
  return new Map(rows.map(({ signature, answers }) => [signature, answers]));
}

export async function rememberChoices(db: Db, teamId: string | null, choices: Choices): Promise<void> {
  if (choices.size === 0) return;
  await db
    .insertInto('columnChoices')
    .values([...choices].map(([signature, answers]) => ({ signature, teamId, answers: JSON.stringify(answers) })))
    .onConflict((conflict) => conflict.columns(['signature', 'teamId']).doUpdateSet({ answers: sql`excluded.answers` }))
    .execute();
}
