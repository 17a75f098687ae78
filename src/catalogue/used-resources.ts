import { sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import type { EventPage } from '../contract/catalogue.ts';
import type { Platform } from '../platform/platform.ts';
import { BY_NAME } from './by-name.ts';
import { SEATS_CHANGED } from './change-event.ts';
import { resourcesUsedBy } from './resources.ts';

export type UsedResources = (eventId: string) => Promise<EventPage['resources']>;

/** Signals keep the ids fresh. This bounds the harm of a lost one, which is a slot shown without its specialist. */
const FRESH_MS = 30_000;

/** Every visitor's page names an event's specialists and rooms, and finding out which they are joins all its slots. */
export function usedResources({ db, signals }: Pick<Platform, 'db' | 'signals'>): UsedResources {
  const kept = new LRUCache<string, Promise<{ id: string }[]>>({ max: 200, ttl: FRESH_MS });
  signals.on(SEATS_CHANGED, (keys) => (keys ? keys.forEach((key) => kept.delete(key)) : kept.clear()));
  return async (eventId) => {
    let reading = kept.get(eventId);
    if (!reading) {
      reading = resourcesUsedBy(db, { id: eventId }).clearSelect().select('id').execute();
      kept.set(eventId, reading);
      reading.catch(() => kept.delete(eventId));
    }
    const ids = (await reading).map(({ id }) => id);
    return db
      .selectFrom('resources')
      .selectAll()
      .where(sql<boolean>`id = ANY (${ids})`)
      .orderBy(BY_NAME)
      .execute();
  };
}
