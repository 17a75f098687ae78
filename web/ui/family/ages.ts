import type { TFunction } from 'i18next';
import type { AgeRange } from '../../../src/contract/rules/attendees.ts';

/** `Ages 6–12`; nothing for a service that takes any age. */
export function agesText(t: TFunction, { minAge, maxAge }: AgeRange): string | undefined {
  if (maxAge === null) return minAge === null ? undefined : t('common:ages.from', { count: minAge });
  return minAge === null
    ? t('common:ages.upTo', { count: maxAge })
    : t('common:ages.between', { from: minAge, count: maxAge });
}
