import type { ClientBase } from 'pg';
import type { Tables } from '../database/tables.ts';
import { newToken } from '../ids.ts';
import { StartError } from '../settings.ts';
import { KEY_FILE } from './key-file.ts';
import { Key, sealedBy } from './sealing.ts';

// The data lists every key that it depends on, each earlier one sealed with a later. So a change of key rewrites no
// secret and no hash, and the newest key alone opens a backup.

export interface KeySources {
  /** `SECRET_KEY`. */
  given?: string;
  /** `OLD_SECRET_KEY`. */
  old?: string;
  /** From key files, the likeliest last. */
  filed: string[];
  /** A restore goes on without the data's key. A start does not: there it is far likelier a mistyped setting. */
  restoring?: boolean;
}

export interface Keyring {
  current: Key;
  /** Oldest first. */
  all: Key[];
}

type UsedKey = Pick<Tables['usedKeys'], 'id' | 'state' | 'sealed'>;

/** The caller holds the migrations' lock, so instances that start together agree on one key. */
export async function loadKeyring(client: ClientBase, sources: KeySources): Promise<Keyring> {
  const { given, old, filed, restoring } = sources;
  const { rows: used } = await client.query<UsedKey>('SELECT id, state, sealed FROM used_keys ORDER BY position');
  const stored = (await client.query<{ key: string }>('SELECT key FROM installation_key')).rows[0]?.key;
  const known = withThoseTheyOpen([given, old, stored, ...filed], used);

  const inUse = used.find(({ state }) => state === 'current');
  const foundAgain = used.some(({ id, state }) => state === 'missing' && known.has(id));
  if (inUse && !known.has(inUse.id) && !restoring && !foundAgain) throw new StartError(wrongKey(given));

  const unchanged = inUse ? known.get(inUse.id)?.reveal() : filed.at(-1);
  const current = new Key(given ?? unchanged ?? stored ?? newToken());
  known.set(current.id, current);
  if (!used.some(({ id }) => id === current.id)) used.push({ id: current.id, state: 'current', sealed: null });
  for (const { id, state, sealed } of used.map((row) => nextState(row, current, known))) {
    await client.query(
      `INSERT INTO used_keys (id, state, sealed) VALUES ($1, $2, $3)
      ON CONFLICT (id) DO UPDATE SET state = excluded.state, sealed = excluded.sealed`,
      [id, state, sealed],
    );
  }
  await client.query('DELETE FROM installation_key');
  if (!given) await client.query('INSERT INTO installation_key VALUES ($1)', [current.reveal()]);
  return { current, all: used.flatMap(({ id }) => known.get(id) ?? []) };
}

function withThoseTheyOpen(texts: (string | undefined)[], used: UsedKey[]): Map<string, Key> {
  const keys = texts.flatMap((text) => (text ? new Key(text) : []));
  const known = new Map(keys.map((key) => [key.id, key]));
  // A map's iterator also visits what is added meanwhile.
  for (const key of known.values()) {
    for (const { id, sealed } of used) {
      if (sealed && sealedBy(sealed) === key.id) known.set(id, new Key(key.open(sealed)));
    }
  }
  return known;
}

function nextState(row: UsedKey, current: Key, known: Map<string, Key>): UsedKey {
  const key = known.get(row.id);
  if (!key) return row.state === 'given_up' ? row : { ...row, state: 'missing' };
  if (key === current) return { ...row, state: 'current', sealed: null };
  const sealed = row.sealed && sealedBy(row.sealed) === current.id ? row.sealed : current.seal(key.reveal());
  return { ...row, state: 'earlier', sealed };
}

function wrongKey(given: string | undefined): string {
  return [
    given
      ? 'The setting SECRET_KEY is wrong: it is not the key that this database uses.'
      : `The key that this database uses was found neither in the setting SECRET_KEY nor in DATA_DIR/${KEY_FILE}.`,
    'Set SECRET_KEY to that key. To change it, give it as OLD_SECRET_KEY beside the new one.',
    'If it is lost, back up and restore into an empty database: everything but the secrets comes back.',
  ].join('\n');
}
