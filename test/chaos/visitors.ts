import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { ADMIN_TOKEN } from '../support/world.ts';

/** After this a client gives up on an instance and asks another, while the first may still act on the request. */
const PATIENCE_MS = 2000;
const RETRY_AFTER_MS = 100;

/** A small seeded generator, so that a seed gives every client the same intentions. */
export function randomFrom(seed) {
  let state = ((seed * 2654435761) % 2147483646) + 1;
  const next = () => (state = (state * 48271) % 2147483647) / 2147483647;
  return { next, pick: (items) => items[Math.floor(next() * items.length)] };
}

/** What clients were told. The checker holds the database to it. */
export function newTestimony() {
  return { bookings: new Map(), entries: [], payments: [], changes: [], doubts: [], faults: [] };
}

/**
 * One step of one person, who behaves as a careful client does: one request at a time, repeated under the same key
 * at the next instance until there is a definite answer. `urls` is the client's own list, the one in use first.
 */
export async function takeStep({ urls, slots, told, stopped }, person, random) {
  async function ask(path, body, doubt, token = person.token) {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const request = { method: body ? 'POST' : 'GET', body: JSON.stringify(body), headers };
    if (body) headers['idempotency-key'] = randomUUID();
    for (let attempt = 0; ; attempt++) {
      stopped.throwIfAborted();
      const answer = await fetch(`${urls[0]}/api/v1${path}`, { ...request, signal: AbortSignal.timeout(PATIENCE_MS) })
        .then(async (response) => ({ status: response.status, body: await response.json() }))
        .catch(() => ({ status: 0 }));
      if (answer.status >= 200 && answer.status < 300) return answer.body;
      if (answer.status === 409 || answer.status === 429) {
        // A refusal is not remembered under its key, so an attempt that was abandoned may yet have succeeded.
        if (attempt > 0 && doubt) told.doubts.push({ personId: person.id, ...doubt });
        return undefined;
      }
      if (answer.status !== 0 && answer.status !== 503) {
        told.faults.push(`${path} answered ${answer.status} ${answer.body.code}`);
        if (answer.status < 500) return undefined;
      }
      urls.push(urls.shift());
      await sleep(RETRY_AFTER_MS);
    }
  }

  function note(booking) {
    if (!booking) return;
    const { id, personId, slotId, status } = booking;
    told.changes.push({ id, personId, slotId, status, before: told.bookings.get(id)?.status });
    told.bookings.set(id, { id, personId, slotId, status });
  }

  if (random.next() < 0.1) urls.push(urls.shift());
  const own = [...told.bookings.values()].filter((one) => one.personId === person.id && one.status !== 'cancelled');
  const booking = random.pick(own);
  const slot = random.pick(slots);
  const roll = random.next();
  if (booking?.status === 'held' && random.next() < 0.5) {
    const money = { amountMinor: 240_000, currency: 'RUB', method: 'cash' };
    const payment = await ask(`/bookings/${booking.id}/payments`, money, undefined, ADMIN_TOKEN);
    if (payment) told.payments.push(payment);
    if (payment?.booking.id === booking.id && payment.booking.status === 'confirmed') note(payment.booking);
  } else if (booking && roll < 0.2) {
    note(await ask(`/bookings/${booking.id}/cancel`, {}, { cancelled: booking.id }));
  } else if (booking && roll < 0.45) {
    const { serviceId } = slots.find(({ id }) => id === booking.slotId);
    const { id: slotId } = random.pick(slots.filter((one) => one.serviceId === serviceId && one.id !== booking.slotId));
    note(await ask(`/bookings/${booking.id}/move`, { slotId }, { moved: booking.id, slotId }));
  } else if (roll < 0.86) {
    const made = await ask('/bookings', { slotId: slot.id }, { booked: slot.id });
    // Asking again for a slot that one holds gives the same hold, which is no change.
    if (!told.bookings.has(made?.id)) note(made);
  } else if (roll < 0.92) {
    const wish = { serviceId: slot.serviceId, from: slot.start, to: slot.end, replacesBookingId: null };
    const entry = await ask('/waitlist', wish);
    if (entry) told.entries.push(entry);
  } else {
    // Places given by the waitlist are found here.
    const list = await ask('/me/bookings?limit=1000');
    for (const found of list?.items ?? []) if (!told.bookings.has(found.id)) note(found);
  }
}
