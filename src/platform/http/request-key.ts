import type { FastifyRequest } from 'fastify';
import { hashOf } from '../ids.ts';
import type { InstallationKey } from '../key/installation-key.ts';
import { invalid } from '../refusal.ts';

export const MAX_KEY_LENGTH = 255;

export interface RequestKey {
  /** The caller's Idempotency-Key, as a UUID. */
  key: string;
  /** A digest of what they asked, keyed because a phone in it could be guessed. */
  fingerprint: string;
}

/** The key is the caller's alone, and is kept only as a digest, since people put all sorts of things in one. */
export function requestKeyOf(
  { caller, headers, url, body }: FastifyRequest,
  installationKey: InstallationKey,
): RequestKey | undefined {
  const given = headers['idempotency-key'];
  if (given === undefined || !caller) return undefined;
  if (given.length === 0 || given.length > MAX_KEY_LENGTH) {
    throw invalid('Idempotency-Key', `Must be 1 to ${MAX_KEY_LENGTH} characters`);
  }
  const scoped = `${caller.id} ${String(given)}`;
  const key = hashOf(scoped).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
  const asked = Buffer.isBuffer(body) ? hashOf(body) : JSON.stringify(body);
  return { key, fingerprint: installationKey.rehash(hashOf(`${scoped} ${url} ${asked}`).slice(0, 32)) };
}
