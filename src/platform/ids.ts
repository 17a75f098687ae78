import { createHash, randomBytes, randomUUID } from 'node:crypto';

/** A version 7 UUID: the time comes first so that inserts stay at the end of an index; 74 bits are random. */
export function newId(): string {
  const time = Date.now().toString(16).padStart(12, '0');
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}

export function newToken(): string {
  return randomBytes(32).toString('base64url');
}

/** For storing tokens and codes. They are random and long, so a slow hash would add nothing. */
export function hashOf(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}
