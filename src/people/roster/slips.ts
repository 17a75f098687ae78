import { sql } from 'kysely';
import { z } from 'zod';
import { MAX_SLIPS, type PersonSummary, Slips, type SlipsRequest } from '../../contract/people.ts';
import type { Db } from '../../platform/database/database.ts';
import { JustId } from '../../platform/http/repeats.ts';
import type { Act } from '../../platform/journal.ts';
import { Refusal } from '../../platform/refusal.ts';
import { issueCodes, reissueCodes } from '../sign-in/personal-codes.ts';
import { BY_NAME, HAS_CODE, passing, summaries } from './find-people.ts';

const FOR_HANDING_OUT = sql`workplace, department, ${BY_NAME}`;

/**
 * Issues codes for one run of the printer, sorted for handing out. Codes are kept only as hashes, so one that exists
 * cannot be printed again. A second call goes on with those who still have none.
 */
export async function issueSlips(tx: Db, act: Act, request: SlipsRequest, baseUrl: string): Promise<Slips> {
  const chosen = summaries(tx).where('kind', '=', 'member').where('active', '=', true).where(passing(request));
  const counts = await chosen
    .clearSelect()
    .select([
      sql<number>`count(*) FILTER (WHERE ${HAS_CODE})`.as('withCode'),
      sql<number>`count(*) FILTER (WHERE NOT ${HAS_CODE})`.as('withoutCode'),
    ])
    .executeTakeFirstOrThrow();
  const answer = { ...counts, signInUrl: `${baseUrl}/sign-in` };
  if (request.dryRun) return { ...answer, items: [] };
  if (request.replace && counts.withCode + counts.withoutCode > MAX_SLIPS) {
    throw new Refusal('too_large', {
      reason: 'too_many_slips',
      limit: MAX_SLIPS,
      detail: `Replace at most ${MAX_SLIPS} codes at a time.`,
    });
  }

  const people = await (request.replace ? chosen : chosen.where(sql<boolean>`NOT ${HAS_CODE}`))
    .orderBy(FOR_HANDING_OUT)
    .limit(MAX_SLIPS)
    .execute();
  const codes = await issueCodes(
    tx,
    act,
    people.map((person) => person.id),
    request,
  );
  return { ...answer, items: withCodes(people, codes) };
}

export const KeptSlips = Slips.pick({ withCode: true, withoutCode: true }).extend({ items: z.array(JustId) });

/** The same run again, with new codes in place of those that nobody saw. */
export async function reissueSlips(
  tx: Db,
  act: Act,
  { items, ...counts }: z.output<typeof KeptSlips>,
  issuedAt: Date,
  baseUrl: string,
): Promise<Slips> {
  const ids = items.map(({ id }) => id);
  const people = await summaries(tx)
    .where(sql<boolean>`people.id = ANY (${ids})`)
    .orderBy(FOR_HANDING_OUT)
    .execute();
  const codes = await reissueCodes(tx, act, ids, issuedAt);
  return { ...counts, signInUrl: `${baseUrl}/sign-in`, items: withCodes(people, codes) };
}

function withCodes(people: PersonSummary[], codes: ReadonlyMap<string, string>): Slips['items'] {
  return people.flatMap((person) => {
    const code = codes.get(person.id);
    return code ? { ...person, code } : [];
  });
}
