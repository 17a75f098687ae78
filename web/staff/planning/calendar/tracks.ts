import { type Meeting, type Plan, resourceNames, type PlanSlot } from '../plan.tsx';

export interface TrackItem {
  slot: PlanSlot;
  meeting: Meeting;
}

export interface Shown {
  plan: Plan;
  slots: PlanSlot[];
  resourceId?: string;
}

/** A service given on one date by the same people in the same place. */
export interface Track {
  key: string;
  service: string;
  resources: string;
  substituted: boolean;
  location: string;
  items: TrackItem[];
}

/** With a `resourceId`, a course has only the meetings that this specialist or room takes. */
export function tracksOf({ plan, slots, resourceId }: Shown, date: string): Track[] {
  const tracks = new Map<string, Track>();
  const items = slots.flatMap((slot) =>
    slot.meetings.filter((meeting) => meeting.date === date).map((meeting) => ({ slot, meeting })),
  );
  for (const item of items.sort((a, b) => a.meeting.from.localeCompare(b.meeting.from))) {
    const { locationId, serviceId } = item.slot;
    const own = item.meeting.resourceIds;
    const resourceIds = own ?? item.slot.resourceIds;
    if (resourceId && !resourceIds.includes(resourceId)) continue;
    const key = [locationId, serviceId, !own, ...resourceIds.toSorted()].join();
    const track = tracks.get(key) ?? {
      key,
      service: plan.nameOf(serviceId),
      resources: resourceNames(plan, resourceIds),
      substituted: !!own,
      location: plan.nameOf(locationId),
      items: [],
    };
    track.items.push(item);
    tracks.set(key, track);
  }
  const start = (track: Track): string => track.items[0]!.meeting.from;
  return [...tracks.values()].sort(
    (a, b) =>
      a.location.localeCompare(b.location) || start(a).localeCompare(start(b)) || a.service.localeCompare(b.service),
  );
}

/** Places in force, counting a course once. */
export function fillOf(slots: Iterable<PlanSlot>): { taken: number; capacity: number } {
  const fill = { taken: 0, capacity: 0 };
  for (const { withdrawn, taken, capacity } of new Set(slots)) {
    if (withdrawn) continue;
    fill.taken += taken;
    fill.capacity += capacity;
  }
  return fill;
}
