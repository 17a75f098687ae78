import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import { type Db, violated } from '../../platform/database/database.ts';
import { record } from '../../platform/journal.ts';
import { found, Refusal } from '../../platform/refusal.ts';
import { lockEvent } from '../engine/turn.ts';
import type { Turns } from '../engine/turns.ts';
import type { Reschedule } from '../rules/commands.ts';
import { effectsOf } from '../rules/effects.ts';
import { bookingsChanged } from '../rules/reschedule.ts';
import type { ScheduleChanges, ScheduleResult } from './changes.ts';
import { resourcesNamedIn, SlotChecker } from './check-slots.ts';
import { editUnbooked } from './edit-unbooked.ts';
import { detach, refuseClashes, vacate } from './resource-times.ts';
import { stageRestoration } from './restore.ts';
import { stageNewSlots, stageUpdates } from './stage.ts';

/** Comparing a large file takes a while between two statements, and no booking waits for that part. */
const BEGIN = `BEGIN; SET LOCAL idle_in_transaction_session_timeout = '60s'; SET LOCAL lock_timeout = '60s'`;

class DryRun extends Error {
  constructor(readonly result: ScheduleResult) {
    super();
  }
}

/** Stages the change while bookings go on, then publishes it in one short turn. */
export async function changeSchedule(
  turns: Turns,
  eventId: string,
  actorId: string | null,
  plan: (tx: Db) => ScheduleChanges | Promise<ScheduleChanges>,
): Promise<ScheduleResult> {
  try {
    return await turns.runWithin(eventId, BEGIN, async (tx, client, take) => {
      const event = found(
        await tx.selectFrom('events').select(['id', 'teamId']).where('id', '=', eventId).executeTakeFirst(),
      );
      await turns.locks.team(client, event.teamId);
      const changes = await plan(tx);
      const catalogue = await catalogueVersion(tx, eventId);
      const staged = await stage(tx, event, changes);

      await client.query(lockEvent(turns.locks, eventId));
      if ((await catalogueVersion(tx, eventId)) !== catalogue)
        throw new Refusal('stale', { reason: 'catalogue_changed' });
      await removeSlots(tx, eventId, changes.remove ?? []);
      const command = await editUnbooked(tx, staged);
      // Marked again, so that a turn which starts over keeps both.
      await client.query('SAVEPOINT people');
      const { state } = await take({ command, actorId });
      const count = staged.edits.length - command.edits.length;
      if (count > 0) {
        const act = { actorId, now: new Date(state.now) };
        await record(tx, act, { kind: 'slots.changed', teamId: event.teamId, eventId, data: { count } });
      }
      const effects = effectsOf(state, command);
      const digest = createHash('sha256').update(JSON.stringify(effects)).digest('base64url');
      if (changes.dryRun) throw new DryRun({ addedIds: [], effects, digest });
      if (changes.previewed !== undefined && changes.previewed !== digest) {
        const { code, details } = bookingsChanged();
        throw new Refusal(code, details);
      }
      return { addedIds: command.added.slotIds, effects, digest };
    });
  } catch (error) {
    if (error instanceof DryRun) return error.result;
    throw error;
  }
}

/** Changes when anything that the staged slots were checked against is edited. */
async function catalogueVersion(tx: Db, eventId: string): Promise<string> {
  const { rows } = await sql<{ version: string }>`
    SELECT concat(
      team_id,
      (SELECT sum(version - 1) FROM locations WHERE event_id = events.id),
      (SELECT sum(version - 1) FROM services WHERE event_id = events.id)
    ) AS version
    FROM events WHERE id = ${eventId}`.execute(tx);
  return found(rows[0]).version;
}

async function stage(
  tx: Db,
  event: { id: string; teamId: string | null },
  changes: ScheduleChanges,
): Promise<Reschedule> {
  const { add = [], update = [], withdraw = [], restore = [], remove = [], displaceClashes = false } = changes;
  const checker = await SlotChecker.load(tx, event, [...add, ...update].flatMap(resourcesNamedIn));
  await detach(tx, remove);
  await vacate(
    tx,
    withdraw.flatMap(({ slotId, exceptArrived }) => (exceptArrived ? [] : slotId)),
  );
  const restored = await stageRestoration(tx, event, restore);
  const edits = await stageUpdates(tx, event.id, checker, update);
  const slotIds = await stageNewSlots(tx, event.id, checker, add, changes.onProgress);
  await refuseClashes(tx, slotIds, [...update.map(({ slotId }) => slotId), ...restore]);
  return {
    kind: 'reschedule',
    added: { slotIds, serviceIds: [...new Set(add.map(({ serviceId }) => serviceId))] },
    removed: remove.length,
    edits,
    withdrawals: withdraw,
    restored,
    rehouse: changes.rehouse,
    displaceClashes,
    askFirst: changes.askFirst,
  };
}

async function removeSlots(tx: Db, eventId: string, slotIds: readonly string[]): Promise<void> {
  if (slotIds.length === 0) return;
  try {
    const { numAffectedRows } = await sql`
      DELETE FROM slots WHERE id = ANY (${slotIds}) AND (event_id = ${eventId}) IS TRUE`.execute(tx);
    if (Number(numAffectedRows) < new Set(slotIds).size) throw new Refusal('not_found');
  } catch (error) {
    if (violated(error) !== 'bookings_slot') throw error;
    throw new Refusal('wrong_state', {
      reason: 'has_bookings',
      detail: 'A slot that has had bookings can only be withdrawn.',
    });
  }
}
