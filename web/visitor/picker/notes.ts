import type { TFunction } from 'i18next';
import type { Note } from './step.tsx';

const FEW_PLACES = 3;

/** Places left, in words. A single visit to a doctor is simply free: it is not the last of anything. */
export function placesNote(t: TFunction, free: number, capacity = Infinity): Note {
  if (free <= 0) return { text: t('places.full'), tone: 'quiet' };
  if (capacity === 1) return { text: t('places.free'), tone: 'good' };
  return { text: t('places.left', { count: free }), tone: free <= FEW_PLACES && free < capacity ? 'scarce' : 'good' };
}

export function totalFree(counts: readonly { free: number }[]): number {
  return counts.reduce((sum, { free }) => sum + free, 0);
}
