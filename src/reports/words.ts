import type { Catalogue } from '../platform/wording.ts';

export type Words = Catalogue<'exports'>;
