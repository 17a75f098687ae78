import type { Aftermath, Disruption } from '../../contract/planning.ts';
import type { Db } from '../../platform/database/database.ts';
import { type Act, record } from '../../platform/journal.ts';
import { invalid, Refusal } from '../../platform/refusal.ts';
import type { ScheduleChanges, Seats } from '../../seats/index.ts';
import { pickedSlots, type Planner, staleSlots } from '../planner.ts';
import { meetingOf, refusePast, shifted } from '../rules/meetings.ts';
import { anyOverlap, toPeriods } from '../rules/spans.ts';
import {
  absentResource,
  type AffectedBooking,
  affectedBookings,
  type AffectedSlot,
  affectedSlots,
} from './affected.ts';
import { commitmentsOf, findNewPlaces } from './new-places.ts';

interface Situation {
  tx: Db;
  planner: Planner;
  disruption: Disruption;
  slots: AffectedSlot[];
  people: AffectedBooking[];
  now: Date;
}

type Plan = ScheduleChanges & { people: Aftermath['people'] };

/** Each try gives up on one person, and one who is not moved still goes to the head of the waitlist. */
const MOST_TRIES = 50;

/** Plans the change and has the engine make it, or with `dryRun` only try it. */
export async function applyRemedy(
  seats: Seats,
  planner: Planner,
  act: Act,
  disruption: Disruption,
  dryRun = false,
): Promise<Aftermath> {
  const { eventId, teamId } = planner;
  const unmovable = new Set<unknown>();
  for (let tries = 1; ; tries++) {
    let plan: Plan | undefined;
    try {
      await seats.changeSchedule(eventId, act.actorId, async (tx) => {
        plan = await planFor(await situationOf(tx, planner, disruption, act.now), unmovable);
        const data = { remedy: disruption.remedy.kind, slots: disruption.slots.length };
        await record(tx, act, { kind: 'resource.disrupted', teamId, eventId, subjectId: disruption.resourceId, data });
        return { ...plan, dryRun };
      });
      return { slots: disruption.slots.length, people: plan!.people };
    } catch (error) {
      // The engine has the last word on each move: a place may have gone meanwhile, or a rule may forbid it.
      const aboutOneMove =
        error instanceof Refusal && plan?.moves?.some(({ bookingId }) => bookingId === error.details.bookingId);
      if (!aboutOneMove || tries === MOST_TRIES) throw error;
      if (error.code !== 'slot_full') unmovable.add(error.details.bookingId);
    }
  }
}

async function situationOf(tx: Db, planner: Planner, disruption: Disruption, now: Date): Promise<Situation> {
  await absentResource(tx, planner, disruption);
  const picked = new Set((await pickedSlots(tx, planner, disruption.slots)).map(({ id }) => id));
  const slots = (await affectedSlots(tx, planner, disruption, now)).filter(({ id }) => picked.has(id));
  if (slots.length < picked.size) throw staleSlots();
  return { tx, planner, disruption, slots, people: await affectedBookings(tx, slots, now), now };
}

function planFor(situation: Situation, unmovable: ReadonlySet<unknown>): Plan | Promise<Plan> {
  const { remedy } = situation.disruption;
  switch (remedy.kind) {
    case 'substitute':
      return substitute(situation, remedy.resourceId);
    case 'shift':
      return shift(situation, remedy.minutes);
    case 'move':
      return callOff(situation, remedy.reason, ({ bookingId }) => !unmovable.has(bookingId));
    case 'withdraw':
      return callOff(situation, remedy.reason, () => false);
  }
}

function substitute({ disruption, slots, people }: Situation, substituteId: string): Plan {
  if (substituteId === disruption.resourceId) throw invalid('remedy.resourceId', 'Must be another resource');
  return {
    update: slots.map(({ id, resourceIds }) => ({
      slotId: id,
      resourceIds: resourceIds.map((resourceId) => (resourceId === disruption.resourceId ? substituteId : resourceId)),
    })),
    people: people.map(({ bookingId }) => ({ bookingId, fate: 'stays' })),
  };
}

async function shift({ tx, planner, slots, people, now }: Situation, minutes: number): Promise<Plan> {
  if (minutes === 0) throw invalid('remedy.minutes', 'Must not be zero', 'too_small');
  const moved = new Map(
    slots.map((slot) => {
      const clock = planner.clockAt(slot);
      const spans = slot.spans.map((span) =>
        slot.hit.includes(span) ? shifted(span, minutes, clock, 'remedy.minutes') : span,
      );
      refusePast(slot.spans, spans, now.getTime());
      return [slot.id, { spans, to: meetingOf(spans[slot.spans.indexOf(slot.hit[0]!)]!, clock) }];
    }),
  );
  const commitments = await commitmentsOf(tx, people, now);
  return {
    update: [...moved].map(([slotId, { spans }]) => ({ slotId, dates: toPeriods(spans) })),
    displaceClashes: true,
    people: people.map(({ bookingId, slotId, personId }) => {
      const { spans, to } = moved.get(slotId)!;
      const clashes = anyOverlap(spans, commitments.get(personId) ?? []);
      return clashes ? { bookingId, fate: 'displaced' } : { bookingId, fate: 'shifted', to };
    }),
  };
}

/** A course loses only the meetings within the absence, and keeps its people. */
async function callOff(
  situation: Situation,
  reason: string | undefined,
  mayMove: (who: AffectedBooking) => boolean,
): Promise<Plan> {
  const { tx, planner, disruption, slots, people, now } = situation;
  const lost = new Map(slots.filter(({ spans, hit }) => hit.length === spans.length).map((slot) => [slot.id, slot]));
  const movers = people.filter((who) => lost.has(who.slotId) && mayMove(who));
  const places = await findNewPlaces(tx, planner, disruption, { lost, movers }, now);
  return {
    withdraw: [...lost.keys()].map((slotId) => ({ slotId, reason })),
    update: slots
      .filter(({ id }) => !lost.has(id))
      .map(({ id, spans, hit }) => ({ slotId: id, dates: toPeriods(spans.filter((span) => !hit.includes(span))) })),
    moves: [...places].map(([bookingId, { id }]) => ({ bookingId, slotId: id })),
    people: people.map(({ bookingId, slotId }) => {
      const place = places.get(bookingId);
      if (place) return { bookingId, fate: 'moved', to: meetingOf(place.spans[0]!, planner.clockAt(place)) };
      return { bookingId, fate: lost.has(slotId) ? 'displaced' : 'shortened' };
    }),
  };
}
