import { type Meeting, type Plan, resourceNames, type Slot } from '../plan.tsx';

export interface Entry {
  slot: Slot;
  meeting: Meeting;
}

/** One row of the calendar: a service given by the same people in the same place. */
export interface Track {
  key: string;
  service: string;
  resources: string;
  location: string;
  entries: Entry[];
}

export function tracksOf(plan: Plan, slots: readonly Slot[], dates: readonly string[]): Track[] {
  const tracks = new Map<string, Track>();
  for (const slot of slots) {
    const key = [slot.locationId, slot.serviceId, ...slot.resourceIds.toSorted()].join();
    const track = tracks.get(key) ?? {
      key,
      service: plan.nameOf(slot.serviceId),
      resources: resourceNames(plan, slot.resourceIds),
      location: plan.nameOf(slot.locationId),
      entries: [],
    };
    track.entries.push(
      ...slot.meetings.filter(({ date }) => dates.includes(date)).map((meeting) => ({ slot, meeting })),
    );
    if (track.entries.length > 0) tracks.set(key, track);
  }
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  for (const { entries } of tracks.values()) entries.sort((a, b) => compare(a.meeting.from, b.meeting.from));
  return [...tracks.values()].sort(
    (a, b) => compare(a.location, b.location) || compare(a.service, b.service) || compare(a.resources, b.resources),
  );
}

/** Places in force, counting a course once. */
export function fillOf(slots: Iterable<Slot>): { taken: number; capacity: number } {
  const fill = { taken: 0, capacity: 0 };
  for (const { withdrawn, taken, capacity } of new Set(slots)) {
    if (withdrawn) continue;
    fill.taken += taken;
    fill.capacity += capacity;
  }
  return fill;
}
