import { type Meeting, type Plan, resourceNames, type Slot } from '../plan.tsx';

export interface TrackItem {
  slot: Slot;
  meeting: Meeting;
}

export interface Shown {
  plan: Plan;
  slots: Slot[];
  resourceId?: string;
}

/** A service given on one date by the same people in the same place. */
export interface Track {
  key: string;
  service: string;
  resources: string;
  substituted: boolean;
  location: string;
  entries: TrackItem[];
}

/** With a `resourceId`, a course has only the meetings that this specialist or room takes. */
export function tracksOf({ plan, slots, resourceId }: Shown, date: string): Track[] {
  const tracks = new Map<string, Track>();
  const entries = slots.flatMap((slot) =>
    slot.meetings.filter((meeting) => meeting.date === date).map((meeting) => ({ slot, meeting })),
  );
  for (const entry of entries.sort((a, b) => a.meeting.from.localeCompare(b.meeting.from))) {
    const { locationId, serviceId } = entry.slot;
    const own = entry.meeting.resourceIds;
    const resourceIds = own ?? entry.slot.resourceIds;
    if (resourceId && !resourceIds.includes(resourceId)) continue;
    const key = [locationId, serviceId, !own, ...resourceIds.toSorted()].join();
    const track = tracks.get(key) ?? {
      key,
      service: plan.nameOf(serviceId),
      resources: resourceNames(plan, resourceIds),
      substituted: !!own,
      location: plan.nameOf(locationId),
      entries: [],
    };
    track.entries.push(entry);
    tracks.set(key, track);
  }
  const start = (track: Track): string => track.entries[0]!.meeting.from;
  return [...tracks.values()].sort(
    (a, b) =>
      a.location.localeCompare(b.location) || start(a).localeCompare(start(b)) || a.service.localeCompare(b.service),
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
