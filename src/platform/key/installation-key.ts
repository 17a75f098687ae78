import { join } from 'node:path';
import type { ClientBase } from 'pg';
import type { Logger } from 'pino';
import type { Db } from '../database/database.ts';
import { hashOf } from '../ids.ts';
import type { Settings } from '../settings.ts';
import { addToKeyFile, KEY_FILE, readKeyFile } from './key-file.ts';
import { type Keyring, type KeySources, loadKeyring } from './keyring.ts';
import { type Sealed, sealedBy } from './sealing.ts';

/** Seals what we must present to others, and keys the hashes of whatever could be guessed. */
export class InstallationKey {
  readonly #sources: KeySources;
  #loaded?: Keyring;

  constructor(sources: KeySources = { filed: [] }) {
    this.#sources = sources;
  }

  /** Migrating does this, once the tables are there. */
  async load(client: ClientBase): Promise<void> {
    this.#loaded = await loadKeyring(client, this.#sources);
  }

  seal(secret: string): Sealed {
    return this.#keyring.current.seal(secret);
  }

  /** Null if it was restored without the key that sealed it, and must be entered again. */
  open(sealed: Sealed): string | null {
    return this.#keyring.all.find(({ id }) => id === sealedBy(sealed))?.open(sealed) ?? null;
  }

  /** The hash to store. It is made with the oldest key, so it stays the same when `SECRET_KEY` is changed. */
  hash(text: string): string {
    return this.rehash(hashOf(text));
  }

  /** The hashes to look for. There are several if a key was missing for a time, and another stood in for it. */
  hashes(text: string): string[] {
    const plain = hashOf(text);
    return this.#keyring.all.map((key) => key.hash(plain));
  }

  /** Turns `hashOf(text)` into `hash(text)`, for what was stored with no key. */
  rehash(plainHash: string): string {
    return this.#keyring.all[0]!.hash(plainHash);
  }

  /** Without a copy the service runs all the same, but its backups would outlive the only key to them. */
  async keepCopy({ SECRET_KEY, DATA_DIR }: Settings, log: Logger): Promise<void> {
    if (SECRET_KEY) return;
    await addToKeyFile(DATA_DIR, this.#keyring.current.reveal()).catch((error: unknown) => {
      log.warn({ err: error, file: join(DATA_DIR, KEY_FILE) }, 'could not keep a copy of the key; set SECRET_KEY');
    });
  }

  get #keyring(): Keyring {
    if (!this.#loaded) throw new Error('The installation key has not been loaded');
    return this.#loaded;
  }
}

/** From the settings and `DATA_DIR`. A restore also names the folders near its file. */
export async function findKey(settings: Settings, restoredFrom?: string[]): Promise<InstallationKey> {
  const filed = await Promise.all([settings.DATA_DIR, ...(restoredFrom ?? [])].map(readKeyFile));
  return new InstallationKey({
    given: settings.SECRET_KEY,
    old: settings.OLD_SECRET_KEY,
    filed: filed.flat(),
    restoring: restoredFrom !== undefined,
  });
}

/** While it is, erased people cannot be recognised, so nothing may bring people in unattended. */
export async function isKeyMissing(db: Db): Promise<boolean> {
  return (await db.selectFrom('usedKeys').select('id').where('state', '=', 'missing').execute()).length > 0;
}
