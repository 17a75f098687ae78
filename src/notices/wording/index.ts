import type { Language } from '../../contract/common.ts';
import { en, type Wording } from './en.ts';
import { ru } from './ru.ts';

export type { Wording };
export const WORDING: Record<Language, Wording> = { en, ru };
