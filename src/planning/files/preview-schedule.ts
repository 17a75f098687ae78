import type { ScheduleImport, ScheduleLine } from '../../contract/imports.ts';
import { paced } from '../../platform/spreadsheets/pace.ts';
import { type SlotShape, startOf } from '../rules/slot.ts';
import { timeLabel } from '../rules/wall-clock.ts';
import { NAME_SEPARATOR } from './columns.ts';
import { type Comparison, wallReader } from './compare-schedule.ts';
import { type Directory, namesOf } from './directory.ts';
import type { ScheduleFile } from './read-shifts.ts';

export const MAX_PREVIEW_LINES = 200;

export async function previewSchedule(
  file: ScheduleFile,
  directory: Directory,
  plan: Comparison,
): Promise<ScheduleImport['preview']> {
  const names = (things: Iterable<{ name: string }>): string[] =>
    Array.from(things, ({ name }) => name).sort(new Intl.Collator('ru').compare);
  const lines = [];
  for (const change of ['removed', 'kept', 'changed', 'added'] as const)
    lines.push(...(await linesOf(change, plan[change], directory)));
  return {
    newLocations: names(directory.locations.added),
    newServices: names(directory.services.added),
    newSpecialists: names(directory.resources.added.filter(({ kind }) => kind === 'specialist').slice(0, 5000)),
    extendedServices: names(directory.extensions.keys()),
    ignoredColumns: file.ignoredColumns,
    stayWithdrawn: plan.stayWithdrawn,
    lines,
  };
}

async function linesOf(
  change: ScheduleLine['change'],
  slots: readonly (SlotShape & { taken?: number })[],
  directory: Directory,
): Promise<ScheduleLine[]> {
  const wallOf = wallReader(directory);
  const lines = new Map<string, ScheduleLine>();
  await paced(slots, (slot) => {
    const { date, minutes } = wallOf(slot, startOf(slot));
    const [from, to] = [timeLabel(minutes), timeLabel(wallOf(slot, slot.spans[0]!.end).minutes)];
    const specialist = namesOf(directory, slot.resourceIds, 'specialist').join(NAME_SEPARATOR);
    const key = [slot.locationId, slot.serviceId, date, specialist].join();
    if (!lines.has(key) && lines.size < MAX_PREVIEW_LINES) {
      const location = directory.locations.get(slot.locationId).name;
      const service = directory.services.get(slot.serviceId).name;
      lines.set(key, { change, location, service, specialist, date, from, to, slots: 0, booked: 0 });
    }
    const line = lines.get(key);
    if (!line) return;
    line.slots++;
    line.booked += slot.taken ?? 0;
    if (from < line.from) line.from = from;
    if (to > line.to || to <= from) line.to = to;
  });
  return [...lines.values()];
}
