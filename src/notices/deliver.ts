import type { Db } from '../platform/database/database.ts';
import { workThrough } from '../platform/due-work.ts';
import type { Mail, MailResult } from '../platform/mail.ts';
import type { Platform } from '../platform/platform.ts';
import type { Channel } from './channel.ts';
import { pace } from './rules/pace.ts';
import { type Progress, progressAfter } from './rules/progress.ts';
import { type ChannelState, turnsAt } from './turn.ts';

const BATCH = 40;
const LOOK_EVERY_MS = 500;
const PAUSE_WHILE_DOWN_MS = 3000;

/** One message that is due. */
export interface Parcel {
  attempts: number;
  heldUp: boolean;
  createdAt: Date;
  compose: () => Promise<Mail | 'outdated' | 'no_address'>;
  save: (progress: Progress) => Promise<void>;
}

/** Where a channel's messages wait. */
export interface Tray {
  hasDue: () => Promise<boolean>;
  /** With `heldUp`, only those that an outage has, or has not, held up. */
  due: (limit: number, heldUp?: boolean) => Promise<Parcel[]>;
  hasHeldUp: () => Promise<boolean>;
  /** Makes what was held up due at once. */
  release: () => Promise<void>;
}

type Tried = Partial<MailResult> & { wasHeldUp: boolean };

/** Sends what is due, as fast as the throttle allows. */
export function startDelivering(platform: Platform, channel: Channel, trays: readonly Tray[]): void {
  const takeTurn = turnsAt(platform, channel.name);
  platform.jobs.every(`notices by ${channel.name}`, LOOK_EVERY_MS, async () => {
    if (!(await inAny(trays, 'hasDue'))) return false;
    let more = false;
    await takeTurn(async (state, stillOurs) => {
      const batch = await sendBatch(platform, channel, trays, state, stillOurs);
      more = batch.more;
      return batch.changes;
    });
    return more;
  });
}

async function sendBatch(
  { clock, jobs, log }: Platform,
  channel: Channel,
  trays: readonly Tray[],
  { paidUntil, downSince }: ChannelState,
  stillOurs: () => boolean,
): Promise<{ changes: Partial<ChannelState>; more: boolean }> {
  const { allowed, after } = pace(channel.perMinute, paidUntil, clock.now());
  const results = await workThrough<Parcel, Tried>(jobs, {
    claim: () => collect(trays, Math.min(allowed, downSince ? channel.lanes : BATCH), downSince !== null),
    lanes: channel.lanes,
    stillOurs,
    stopsBatch: ({ outcome }) => outcome === 'down',
    // Each is saved at once, so that a crash repeats only what was under way.
    async attempt(parcel) {
      const { attempts, heldUp: wasHeldUp } = parcel;
      const mail = await parcel.compose();
      if (typeof mail === 'string') {
        await parcel.save({ state: mail, attempts, nextAttemptAt: null, heldUp: false, error: null });
        return { wasHeldUp };
      }
      const result = await channel.send(mail);
      await parcel.save(progressAfter(result, parcel, downSince, clock.now()));
      return { ...result, wasHeldUp };
    },
  });

  const now = clock.now();
  const answered = results.filter(({ outcome }) => outcome && outcome !== 'down');
  const outage = results.find(({ outcome }) => outcome === 'down');
  const changes: Partial<ChannelState> = { paidUntil: after(answered.length) };
  if (outage) {
    if (!downSince) log.warn({ channel: channel.name, error: outage.error }, 'notices cannot be sent and will wait');
    Object.assign(changes, { downSince: downSince ?? now, error: outage.error });
    if (answered.length === 0) {
      return { changes: { ...changes, busyUntil: new Date(now.getTime() + PAUSE_WHILE_DOWN_MS) }, more: false };
    }
  } else if (downSince && answered.length > 0) {
    if (answered.some(({ wasHeldUp }) => wasHeldUp)) for (const tray of trays) await tray.release();
    if (!(await inAny(trays, 'hasHeldUp'))) Object.assign(changes, { downSince: null, error: null });
  }
  return { changes, more: results.length > 0 && allowed > answered.length };
}

/** An outage may be partial, as when a server relays to nobody outside, so what it has not yet refused goes first. */
async function collect(trays: readonly Tray[], limit: number, inOutage: boolean): Promise<Parcel[]> {
  const parcels: Parcel[] = [];
  for (const heldUp of inOutage ? [false, true] : [undefined]) {
    for (const tray of trays)
      if (parcels.length < limit) parcels.push(...(await tray.due(limit - parcels.length, heldUp)));
  }
  return parcels;
}

async function inAny(trays: readonly Tray[], question: 'hasDue' | 'hasHeldUp'): Promise<boolean> {
  for (const tray of trays) if (await tray[question]()) return true;
  return false;
}

/** A test message has gone through, so there is no need to wait for the next try. */
export async function endOutage(db: Db, channel: Channel['name'], trays: readonly Tray[]): Promise<void> {
  for (const tray of trays) await tray.release();
  await db.updateTable('noticeChannels').set({ downSince: null, error: null }).where('name', '=', channel).execute();
}
