import type { Selectable } from 'kysely';
import type { Tables } from './database/tables.ts';

type Revocation = Selectable<Tables['revocations']>;

/** What was taken away after a backup was made, and not given back: the subjects of one kind that were left so. */
export type Revoked = (kind: Revocation['kind'], state?: Revocation['state']) => string[];
