import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';

/** A secret as it is stored: `sealed:`, the id of the key that opens it, `:` and the rest. */
export type Sealed = string & { readonly isSealed: true };

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** One key, with a part of its own for each use. Stored data depends on every detail here. */
export class Key {
  /** Names the key in the database and in what it seals, and says nothing of it. */
  readonly id: string;
  readonly #sealing: Buffer;
  readonly #hashing: Buffer;
  readonly #text: string;

  constructor(text: string) {
    const part = (use: string): Buffer => Buffer.from(hkdfSync('sha256', text, 'slotkeeper', use, 32));
    this.id = part('id').toString('hex', 0, 8);
    this.#sealing = part('sealing');
    this.#hashing = part('hashing');
    this.#text = text;
  }

  /** A method, so that a key which strays into a log line shows only its id. */
  reveal(): string {
    return this.#text;
  }

  seal(secret: string): Sealed {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.#sealing, nonce);
    const bytes = Buffer.concat([nonce, cipher.update(secret), cipher.final(), cipher.getAuthTag()]);
    return `sealed:${this.id}:${bytes.toString('base64url')}` as Sealed;
  }

  open(sealed: Sealed): string {
    const bytes = Buffer.from(sealed.split(':')[2]!, 'base64url');
    const decipher = createDecipheriv(CIPHER, this.#sealing, bytes.subarray(0, NONCE_BYTES));
    decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString();
  }

  hash(text: string): string {
    return createHmac('sha256', this.#hashing).update(text).digest('hex');
  }
}

export function sealedBy(sealed: Sealed): string {
  return sealed.split(':')[1]!;
}
