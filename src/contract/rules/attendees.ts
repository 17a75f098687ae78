/** Whom an owner may book for in an event. */
export type Attendees = 'self' | 'family' | 'dependants';

export interface AgeRange {
  minAge: number | null;
  maxAge: number | null;
}

export function mayAttend(attendees: Attendees, isDependant: boolean): boolean {
  return attendees === 'family' || isDependant === (attendees === 'dependants');
}

/** Whole years on a date. Both are `YYYY-MM-DD`, so someone born on 29 February is a year older on 1 March. */
export function ageOn(birthDate: string, date: string): number {
  const years = Number(date.slice(0, 4)) - Number(birthDate.slice(0, 4));
  return date.slice(5) < birthDate.slice(5) ? years - 1 : years;
}

/** For a dependant, on the slot's first date. With no birth date nobody can tell, so a range keeps them out. */
export function fitsAge({ minAge, maxAge }: AgeRange, birthDate: string | null, date: string): boolean {
  if (minAge === null && maxAge === null) return true;
  if (birthDate === null) return false;
  const age = ageOn(birthDate, date);
  return age >= (minAge ?? 0) && age <= (maxAge ?? Infinity);
}
