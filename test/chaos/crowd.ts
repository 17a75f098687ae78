import { EventEmitter, once } from 'node:events';
import { onTestFinished } from 'vitest';
import { anEvent, aPerson } from '../support/builders.ts';
import { newTestimony, randomFrom, takeStep } from './visitors.ts';

export const SEED = Number(process.env.CHAOS_SEED ?? 1);
export const STEPS = Number(process.env.CHAOS_STEPS ?? 400);
export const LONG_ENOUGH = { timeout: 180_000 + STEPS * 100 };

const CLIENTS = 12;
const PEOPLE_PER_CLIENT = 3;

/** A free and a priced event at overlapping times, with fewer places than people want. */
export async function setTheStage(server) {
  const nextMonth = (Math.floor(Date.now() / 86_400_000) + 30) * 86_400_000;
  const slots = [];
  for (const service of [{}, { price: { amountMinor: 480_000, currency: 'RUB' } }]) {
    const event = await anEvent(server, { service, maxPerPerson: 2 });
    for (let index = 0; index < 10; index++) {
      const start = new Date(nextMonth + index * 20 * 60_000).toISOString();
      slots.push(await event.slot({ start, capacity: 1 + (index % 5) }));
    }
  }
  const emails = Array.from({ length: CLIENTS * PEOPLE_PER_CLIENT }, (_, index) => `visitor${index}@example.com`);
  return { slots, people: await Promise.all(emails.map((email) => aPerson(server, { email }))) };
}

/** Sets clients going, with no pause, until `finish()`. Faults are spaced by `after(steps)` and never by the clock. */
export function startCrowd(urls, { slots, people }) {
  const told = newTestimony();
  const progress = new EventEmitter();
  const stopping = new AbortController();
  onTestFinished(() => stopping.abort());
  let steps = 0;
  let finishing = false;

  const clients = Promise.all(
    Array.from({ length: CLIENTS }, async (_, client) => {
      const theirs = people.filter((_person, index) => index % CLIENTS === client);
      const random = randomFrom(SEED * CLIENTS + client);
      const stage = { urls: client % 2 ? urls.toReversed() : [...urls], slots, told, stopped: stopping.signal };
      while (!finishing) {
        await takeStep(stage, random.pick(theirs), random);
        steps++;
        progress.emit('step');
      }
    }),
  );
  clients.catch((error) => stopping.abort(error));
  return {
    get steps() {
      return steps;
    },
    async after(more) {
      for (const goal = steps + more; steps < goal;) await once(progress, 'step', { signal: stopping.signal });
    },
    async finish() {
      finishing = true;
      await clients;
      return told;
    },
  };
}
