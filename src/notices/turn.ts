import type { Selectable } from 'kysely';
import type { ChannelName } from '../contract/notices.ts';
import type { Tables } from '../platform/database/tables.ts';
import type { Platform } from '../platform/platform.ts';

export type ChannelState = Selectable<Tables['noticeChannels']>;

/** How long sending stands still after its instance is killed. A live one keeps renewing it. */
const LEASE_MS = 10_000;

/**
 * Runs `work` while no other instance sends through the channel; does nothing if one does. `stillOurs` turns false
 * when this instance has been paused for so long that another may have taken over.
 */
export async function takeTurn(
  { db, clock }: Platform,
  name: ChannelName,
  work: (state: ChannelState, stillOurs: () => boolean) => Promise<Partial<ChannelState>>,
): Promise<void> {
  const leaseEnd = (): Date => new Date(clock.now().getTime() + LEASE_MS);
  let busyUntil = leaseEnd();
  const state = await db
    .insertInto('noticeChannels')
    .values({ name, busyUntil, paidUntil: new Date(0) })
    .onConflict((conflict) =>
      conflict.column('name').doUpdateSet({ busyUntil }).where('noticeChannels.busyUntil', '<=', clock.now()),
    )
    .returningAll()
    .executeTakeFirst();
  if (!state) return;

  async function update(changes: Partial<ChannelState> & { busyUntil: Date }): Promise<void> {
    const ours = db.updateTable('noticeChannels').where('name', '=', name).where('busyUntil', '=', busyUntil);
    if (await ours.set(changes).returning('name').executeTakeFirst()) busyUntil = changes.busyUntil;
  }
  let renewal = Promise.resolve();
  const renewing = setInterval(() => {
    renewal = renewal.then(() => update({ busyUntil: leaseEnd() })).catch(() => undefined);
  }, LEASE_MS / 4);
  let changes: Partial<ChannelState> = {};
  try {
    changes = await work(state, () => clock.now() < busyUntil);
  } finally {
    clearInterval(renewing);
    await renewal;
    await update({ busyUntil: new Date(0), ...changes });
  }
}
