import { type SlotShape, startOf } from './slot.ts';
import { anyOverlap, type Span } from './spans.ts';

export interface Homeless {
  bookingId: string;
  personId: string;
  slot: Pick<SlotShape, 'locationId' | 'serviceId' | 'spans'>;
}

export interface Vacancy extends Pick<SlotShape, 'locationId' | 'serviceId' | 'spans'> {
  id: string;
  free: number;
}

/**
 * Gives each person in turn the free slot of the same service and location that is nearest to the time they had,
 * and of two as near the later. It must not overlap their `commitments`. Those for whom none fits are left out.
 */
export function rehouse<Place extends Vacancy>(
  people: readonly Homeless[],
  vacancies: readonly Place[],
  commitments: ReadonlyMap<string, readonly Span[]>,
): Map<string, Place> {
  const free = new Map(vacancies.map((place) => [place, place.free]));
  const busy = new Map(commitments);
  const moves = new Map<string, Place>();
  for (const { bookingId, personId, slot } of people) {
    const taken = busy.get(personId) ?? [];
    const distance = (place: Place): number => Math.abs(startOf(place) - startOf(slot) - 1);
    let best: Place | undefined;
    for (const place of free.keys()) {
      if (place.serviceId !== slot.serviceId || place.locationId !== slot.locationId) continue;
      // A course is no stand-in for a single visit, nor the other way round.
      if (place.spans.length > 1 !== slot.spans.length > 1) continue;
      if (best && distance(best) <= distance(place)) continue;
      if (!anyOverlap(place.spans, taken)) best = place;
    }
    if (!best) continue;
    moves.set(bookingId, best);
    busy.set(personId, [...taken, ...best.spans]);
    if (free.get(best)! > 1) free.set(best, free.get(best)! - 1);
    else free.delete(best);
  }
  return moves;
}
