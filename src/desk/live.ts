import type { FastifyReply } from 'fastify';
import { grantsFor, type Scope } from '../contract/access.ts';
import type { Caller } from '../platform/http/access.ts';
import type { Platform } from '../platform/platform.ts';
import { sourceScope } from './scopes.ts';

const TOPIC = 'desk';
const EVERYWHERE = 'desk:all';

/** A message says only "read again", and reaches only managers in whose scope something changed. */
export function installLive({ jobs, signals, streams }: Platform): void {
  signals.on(TOPIC, (channels) => {
    for (const channel of channels ?? streams.channels.filter((name) => name.startsWith('desk:'))) {
      streams.send(channel, { reload: true });
    }
  });
  jobs.follow({
    name: 'desk screens',
    kinds: ['task.', 'hold_source.'],
    handle(_tx, entries) {
      const scopes = entries.map((entry) => ({ ...entry, locationId: entry.data?.locationId as string | null }));
      signals.send(TOPIC, [...new Set(scopes.flatMap(channelsOf))]);
      return Promise.resolve();
    },
  });
}

export function watchDesk({ streams }: Platform, caller: Caller, reply: FastifyReply): void {
  const channels = grantsFor(caller, 'desk').map((grant) => channelsOf(grant).at(-1)!);
  streams.open(reply, channels);
}

/** A poll that changes no task leaves nothing in the journal, but its time and failure are on the screen. */
export async function announceSource({ db, signals }: Platform, sourceId: string): Promise<void> {
  const scope = await sourceScope(db, sourceId);
  if (scope) signals.send(TOPIC, channelsOf(scope));
}

/** From the widest to the narrowest. */
function channelsOf({ teamId, eventId, locationId }: Scope): string[] {
  return [EVERYWHERE, ...[teamId, eventId, locationId].flatMap((id) => (id ? `desk:${id}` : []))];
}
