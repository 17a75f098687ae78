import { sql } from 'kysely';
import type { Db } from '../platform/database/database.ts';

export interface Addressee {
  personId: string;
  /** An address typed into a booking, which is preferred to the one on record. */
  typed?: string | null;
}

/**
 * Where each of these people alone reads mail, or null, in order. An address that several people share counts as
 * none, but a weaker claim to an address never cancels a stronger one, or anyone could cut a member off by typing
 * their address into a form:
 *
 * - a member's address on record is theirs unless another member has it too;
 * - a verified outsider has shown that they read theirs, so it is theirs unless several members have it;
 * - an address that was merely typed, by a guest or into a booking, is good only while nobody else has given it.
 *   A guest who signed up twice with the same name and phone is not somebody else.
 */
export async function mailboxesOf(db: Db, addressees: readonly Addressee[]): Promise<(string | null)[]> {
  const somebodyElse = sql`other.active AND other.id <> p.id
    AND NOT coalesce(other.search_name = p.search_name AND other.phone = p.phone, false)`;
  const { rows } = await sql<{ address: string | null }>`
    SELECT (
      SELECT address FROM (VALUES (1, asked.typed), (2, p.email)) AS given (preference, address)
      WHERE address <> '' AND p.erased_at IS NULL AND CASE
        WHEN address = p.email AND p.kind <> 'guest' THEN NOT EXISTS (
          SELECT FROM people other WHERE other.email = address AND other.kind = 'member' AND other.active AND other.id <> p.id
          OFFSET (p.kind = 'verified')::int)
        ELSE NOT EXISTS (SELECT FROM people other WHERE other.email = address AND ${somebodyElse})
          AND NOT EXISTS (
            SELECT FROM bookings b JOIN people other ON other.id = b.person_id WHERE b.email = address AND ${somebodyElse})
      END
      ORDER BY preference LIMIT 1
    ) AS address
    FROM unnest(${addressees.map(({ personId }) => personId)}::uuid[], ${addressees.map(({ typed }) => typed ?? null)}::text[])
      WITH ORDINALITY AS asked (person_id, typed, n)
    LEFT JOIN LATERAL (SELECT * FROM people WHERE id = asked.person_id LIMIT 1) AS p ON true
    ORDER BY asked.n`.execute(db);
  return rows.map((row) => row.address);
}

/** The active members who have this address on record: nobody, one, or `shared`, which must get no sign-in code. */
export async function memberAt(db: Db, address: string): Promise<{ id: string } | 'shared' | undefined> {
  const members = await db
    .selectFrom('people')
    .select('id')
    .where('email', '=', address)
    .where('kind', '=', 'member')
    .where('active', '=', true)
    .limit(2)
    .execute();
  return members.length > 1 ? 'shared' : members[0];
}
