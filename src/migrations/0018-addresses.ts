import type { Migration } from '../platform/database/migrate.ts';

export default {
  name: 'addresses',
  sql: `
    -- An address is sealed, since it may have a secret in it. This much still names a webhook when the key is lost.
    ALTER TABLE webhooks ADD origin text NOT NULL DEFAULT '';
    ALTER TABLE webhooks ALTER origin DROP DEFAULT;
  `,
  async convert(client, key) {
    type Row = { id: string; url: string };
    for (const { id, url } of (await client.query<Row>('SELECT id, url FROM webhooks')).rows) {
      const { origin } = new URL(url);
      await client.query('UPDATE webhooks SET url = $2, origin = $3 WHERE id = $1', [id, key.seal(url), origin]);
    }
    for (const { id, url } of (await client.query<Row>('SELECT id, url FROM hold_sources')).rows) {
      await client.query('UPDATE hold_sources SET url = $2 WHERE id = $1', [id, key.seal(url)]);
    }
  },
} satisfies Migration;
