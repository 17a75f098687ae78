import type { Migration } from '../platform/database/migrate.ts';

export default {
  name: 'requests',
  sql: '',
  // A request's digest had no key, so a phone in its body could be found by guessing.
  async convert(client, key) {
    for (const [table, id, column] of [
      ['command_outcomes', 'key', 'fingerprint'],
      ['payment_refunds', 'id', 'request_hash'],
    ]) {
      const { rows } = await client.query<{ id: string; digest: string }>(
        `SELECT ${id} AS id, ${column} AS digest FROM ${table} WHERE ${column} IS NOT NULL`,
      );
      await client.query(
        `UPDATE ${table} SET ${column} = keyed.digest FROM unnest($1::uuid[], $2::text[]) AS keyed (id, digest)
        WHERE ${table}.${id} = keyed.id`,
        [rows.map((row) => row.id), rows.map(({ digest }) => key.rehash(digest))],
      );
    }
  },
} satisfies Migration;
