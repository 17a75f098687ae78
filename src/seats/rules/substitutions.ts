import { resourcesAt, sameResources, type Staffed, type Substitution } from '../../contract/rules/meetings.ts';
import type { Times } from './model.ts';

const HOUR = 3_600_000;

export interface StaffedTimes extends Staffed {
  times: Times;
}

/**
 * A slot's resources once it has new times or new regular ones. A substitution goes along with its meeting, and keeps
 * only what it changed: a lesson that has another coach still follows the course into a new room.
 */
export function carriedOver(
  was: StaffedTimes,
  times: Times,
  resourceIds: string[],
  kindOf: (resourceId: string) => string,
): Substitution[] {
  if (!was.substitutions) return [];
  const successors = successorsOf(was.times, times);
  return was.substitutions.flatMap((own) => {
    const start = successors.get(own.start);
    if (start === undefined) return [];
    const away = was.resourceIds.filter((id) => !own.resourceIds.includes(id));
    const standIns = own.resourceIds.filter((id) => !was.resourceIds.includes(id));
    const replacedKinds = away.filter((id) => !resourceIds.includes(id)).map(kindOf);
    const isAway = (id: string): boolean =>
      was.resourceIds.includes(id) ? away.includes(id) : replacedKinds.includes(kindOf(id));
    return { start, resourceIds: [...new Set([...resourceIds.filter((id) => !isAway(id)), ...standIns])] };
  });
}

/** The new start of each meeting that is still there, by its former start. */
function successorsOf(was: Times, times: Times): Map<number, number> {
  const successors = new Map<number, number>();
  let [before, after] = [was.map(([start]) => start), times.map(([start]) => start)];
  const inOrder = (): void => before.forEach((start, at) => successors.set(start, after[at]!));
  // A clock change may make one step of a shift an hour longer than another.
  const sameStep = (start: number, at: number): boolean =>
    Math.abs(after[at]! - start - (after[0]! - before[0]!)) <= HOUR;
  if (before.length === after.length && before.every(sameStep)) {
    inOrder();
    return successors;
  }
  for (const reach of [0, 12 * HOUR]) {
    before = before.filter((start) => {
      const near = after.find((other) => Math.abs(other - start) <= reach);
      if (near === undefined) return true;
      successors.set(start, near);
      after = after.filter((other) => other !== near);
      return false;
    });
  }
  if (before.length === after.length) inOrder();
  return successors;
}

/** With only the substitutions that differ; of two for one meeting, the later. A lone meeting's become the slot's own. */
export function staffed(times: Times, resourceIds: string[], substitutions: readonly Substitution[]): StaffedTimes {
  if (substitutions.length === 0) return { times, resourceIds };
  const byStart = new Map(substitutions.map((own) => [own.start, own]));
  const differing = times
    .flatMap(([start]) => byStart.get(start) ?? [])
    .filter((own) => !sameResources(own.resourceIds, resourceIds));
  if (times.length === 1) return { times, resourceIds: differing[0]?.resourceIds ?? resourceIds };
  return { times, resourceIds, substitutions: differing.length > 0 ? differing : undefined };
}

/** The meetings whose resources are not what they were. */
export function restaffed(was: Staffed, slot: StaffedTimes): Times {
  return slot.times.filter(([start]) => !sameResources(resourcesAt(was, start), resourcesAt(slot, start)));
}
