import type { Aftermath, Disruption } from '../../contract/planning.ts';
import type { Db } from '../../platform/database/database.ts';
import { type Act, record } from '../../platform/journal.ts';
import { invalid } from '../../platform/refusal.ts';
import type { ScheduleChanges, Seats } from '../../seats/index.ts';
import { fatesOf } from '../aftermath.ts';
import { pickedSlots, type Planner, staleSlots } from '../planner.ts';
import { refusePast, shifted } from '../rules/meetings.ts';
import { toPeriods } from '../rules/spans.ts';
import { absentResource, type AffectedSlot, affectedSlots } from './affected.ts';

interface Situation {
  planner: Planner;
  disruption: Disruption;
  slots: AffectedSlot[];
  /** Every slot within the absence, picked or not. */
  awayIds: string[];
  now: Date;
}

/** Plans the change and has the engine make it, or with `dryRun` only try it. */
export async function applyRemedy(
  seats: Seats,
  planner: Planner,
  act: Act,
  disruption: Disruption,
  dryRun = false,
): Promise<Aftermath> {
  const { eventId, teamId } = planner;
  const result = await seats.changeSchedule(eventId, act.actorId, async (tx) => {
    const plan = planFor(await situationOf(tx, planner, disruption, act.now));
    const data = { remedy: disruption.remedy.kind, slots: disruption.slots.length };
    await record(tx, act, { kind: 'resource.disrupted', teamId, eventId, subjectId: disruption.resourceId, data });
    return { ...plan, dryRun };
  });
  return { slots: disruption.slots.length, people: fatesOf(planner, result) };
}

async function situationOf(tx: Db, planner: Planner, disruption: Disruption, now: Date): Promise<Situation> {
  await absentResource(tx, planner, disruption);
  const picked = new Set((await pickedSlots(tx, planner, disruption.slots)).map(({ id }) => id));
  const away = await affectedSlots(tx, planner, disruption, now);
  const slots = away.filter(({ id }) => picked.has(id));
  if (slots.length < picked.size) throw staleSlots();
  return { planner, disruption, slots, awayIds: away.map(({ id }) => id), now };
}

function planFor(situation: Situation): ScheduleChanges {
  const { remedy } = situation.disruption;
  switch (remedy.kind) {
    case 'substitute':
      return substitute(situation, remedy.resourceId);
    case 'shift':
      return shift(situation, remedy.minutes);
    case 'move':
      return { ...callOff(situation, remedy.reason), rehouse: { avoidSlotIds: situation.awayIds } };
    case 'withdraw':
      return callOff(situation, remedy.reason);
  }
}

function substitute({ disruption, slots }: Situation, substituteId: string): ScheduleChanges {
  if (substituteId === disruption.resourceId) throw invalid('remedy.resourceId', 'Must be another resource');
  return {
    update: slots.map(({ id, resourceIds }) => ({
      slotId: id,
      resourceIds: resourceIds.map((resourceId) => (resourceId === disruption.resourceId ? substituteId : resourceId)),
    })),
  };
}

function shift({ planner, slots, now }: Situation, minutes: number): ScheduleChanges {
  if (minutes === 0) throw invalid('remedy.minutes', 'Must not be zero', 'too_small');
  const update = slots.map((slot) => {
    const spans = slot.spans.map((span) =>
      slot.hit.includes(span) ? shifted(span, minutes, planner.clockAt(slot), 'remedy.minutes') : span,
    );
    refusePast(slot.spans, spans, now.getTime());
    return { slotId: slot.id, dates: toPeriods(spans) };
  });
  return { update, displaceClashes: true };
}

/** A course loses only the meetings within the absence, and keeps its people. */
function callOff({ slots }: Situation, reason: string | undefined): ScheduleChanges {
  const isLost = ({ spans, hit }: AffectedSlot): boolean => hit.length === spans.length;
  return {
    withdraw: slots.filter(isLost).map(({ id }) => ({ slotId: id, reason })),
    update: slots
      .filter((slot) => !isLost(slot))
      .map(({ id, spans, hit }) => ({ slotId: id, dates: toPeriods(spans.filter((span) => !hit.includes(span))) })),
  };
}
