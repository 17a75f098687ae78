import { type Catalogue, catalogueOf } from '../platform/wording.ts';

export type Words = Catalogue<'exports'>;

export const WORDS = { en: catalogueOf('en', 'exports'), ru: catalogueOf('ru', 'exports') };
