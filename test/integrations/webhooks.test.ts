import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { dropWaiting } from '../../src/integrations/after-restore.ts';
import { verdictOn } from '../../src/integrations/rules/webhook-answer.ts';
import { numberEntries } from '../../src/platform/journal.ts';
import { at, book, waitFor } from '../seats/steps.ts';
import { anEvent, aPerson } from '../support/builders.ts';
import { startReceiver } from '../support/receiver.ts';
import { startWorld } from '../support/world.ts';

async function aWebhook(world, fields = {}, receiving = {}) {
  const receiver = await startReceiver(receiving);
  const webhook = await world.admin.ok.post('/webhooks', { url: receiver.url, ...fields });
  const types = async () => (await world.settle(), receiver.calls.map(({ body }) => body.type));
  const log = async () => (await world.admin.ok.get(`/webhooks/${webhook.id}/deliveries`)).items;
  return { ...receiver, ...webhook, types, log };
}

test('a new booking is delivered signed, and the secret is shown once', async () => {
  const world = await startWorld();
  const event = await anEvent(world);
  const anna = await aPerson(world, { name: 'Anna' });
  await book(anna, await event.slot({ start: at('08:00') }));
  const hook = await aWebhook(world);
  const slot = await event.slot();
  const booking = await book(anna, slot, { comment: 'Private' });

  expect(await hook.types()).toEqual(['booking.created']);
  const [{ headers, raw, body }] = hook.calls;
  expect(body).toMatchObject({
    timestamp: '2027-04-01T09:00:00.000Z',
    data: {
      id: booking.id,
      slotId: slot.id,
      personId: anna.id,
      status: 'confirmed',
      heldUntil: null,
      serviceName: 'Cardiologist',
      start: slot.start,
    },
  });
  expect(raw).not.toMatch(/Anna|Private/);
  const sentAt = new Date(headers['webhook-timestamp'] * 1000);
  expect(sentAt).toEqual(world.clock.now());
  expect(headers['webhook-signature']).toBe(new Webhook(hook.secret).sign(headers['webhook-id'], sentAt, raw));
  expect(JSON.stringify(await world.admin.ok.get('/webhooks'))).not.toContain('whsec_');
  expect((await world.admin.post('/webhooks', { url: 'ftp://127.0.0.1/' })).body.fields).toMatchObject([
    { field: 'url' },
  ]);
});

test('bookings, the waitlist, payments and tasks are reported, by type and event; a sensitive service is not named', async () => {
  const world = await startWorld();
  const club = await anEvent(world, {
    sensitive: true,
    service: { name: 'Therapy', price: { amountMinor: 100, currency: 'RUB' } },
  });
  const other = await anEvent(world);
  const [all, some, elsewhere] = [
    await aWebhook(world),
    await aWebhook(world, { types: ['payment.*', 'booking.confirmed'] }),
    await aWebhook(world, { eventId: other.id }),
  ];
  const booking = await book(await aPerson(world), await club.slot());
  await waitFor(await aPerson(world), club);
  await world.settle();
  await world.admin.ok.post(`/bookings/${booking.id}/payments`, { amountMinor: 100, currency: 'RUB', method: 'cash' });

  expect((await all.types()).sort()).toEqual([
    'booking.confirmed',
    'booking.created',
    'payment.recorded',
    'task.closed',
    'task.opened',
    'waitlist.joined',
  ]);
  expect(await some.types()).toEqual(['payment.recorded', 'booking.confirmed']);
  expect(some.calls[0].body.data).toMatchObject({ bookingId: booking.id, amountMinor: 100, currency: 'RUB' });
  expect(await elsewhere.types()).toEqual([]);
  expect(all.calls.map(({ raw }) => raw).join()).not.toMatch(new RegExp(`Therapy|${club.service.id}`));
});

test('a failure is retried under the same id, a redirect is not followed, and 410 switches the webhook off', async () => {
  const world = await startWorld();
  const [hook, target] = [await aWebhook(world), await startReceiver()];
  hook.answers.push([500], [302, { location: target.url }]);
  await book(await aPerson(world), await (await anEvent(world)).slot());
  const states = [];
  for (const step of ['PT0S', 'PT5S', 'PT1S', 'PT40S']) {
    world.clock.advance(step);
    await world.settle();
    states.push(...(await hook.log()).map(({ state, attempts, result }) => `${state} ${attempts} ${result}`));
  }
  expect(states).toEqual(['queued 1 500', 'queued 2 302', 'queued 2 302', 'delivered 3 204']);
  expect(target.calls).toEqual([]);

  const [{ id: deliveryId }] = await hook.log();
  hook.answers.push([410]);
  await world.admin.ok.post(`/webhooks/${hook.id}/resend`, { deliveryId });
  await world.settle();
  expect(await world.admin.ok.get(`/webhooks/${hook.id}`)).toMatchObject({ active: false, failed: 1 });
  await world.admin.ok.patch(`/webhooks/${hook.id}`, { active: true });
  expect(await world.admin.ok.post(`/webhooks/${hook.id}/resend`)).toEqual({ queued: 1 });
  await world.settle();
  expect(hook.calls.map(({ headers }) => headers['webhook-id'])).toEqual(Array(5).fill(deliveryId));
});

test('an endpoint that never answers delays nobody else', async () => {
  const world = await startWorld({ background: true });
  const [dead, alive] = [await aWebhook(world, {}, { silent: true }), await aWebhook(world)];
  const anna = await aPerson(world);
  const booking = await book(anna, await (await anEvent(world)).slot());
  await dead.received(1);
  await anna.ok.post(`/bookings/${booking.id}/cancel`);
  await alive.received(2);
  expect((await dead.log()).map(({ attempts }) => attempts)).toEqual([0, 0]);
});

test('after a restore nothing old is delivered', async () => {
  const world = await startWorld();
  const hook = await aWebhook(world);
  const anna = await aPerson(world);
  hook.answers.push([500]);
  const booking = await book(anna, await (await anEvent(world)).slot());
  await world.settle();
  await anna.ok.post(`/bookings/${booking.id}/cancel`);
  const { database } = world.app.platform;
  await numberEntries(database);
  await database.transaction((tx) => dropWaiting(tx, world.clock.now()));
  world.clock.advance('PT1H');
  expect(await hook.types()).toEqual(['booking.created']);
  expect(await hook.log()).toMatchObject([{ state: 'failed', result: 'restored' }]);
});

const second = (count) => (count === undefined ? undefined : count === null ? null : new Date(count * 1000));

test.each([
  [200, undefined, 1, 'delivered', null, undefined],
  [301, undefined, 1, 'queued', 4, undefined],
  [500, undefined, 3, 'queued', 300, undefined],
  [500, undefined, 11, 'failed', null, undefined],
  [410, undefined, 1, 'failed', null, undefined],
  [502, undefined, 1, 'queued', 4, 2],
  [429, '90', 1, 'queued', 90, 90],
  [429, 'Thu, 01 Jan 1970 00:02:00 GMT', 1, 'queued', 120, 120],
  [429, '99999999999999999999', 1, 'queued', 3600, 3600],
  [429, 'soon', 1, 'queued', 4, 2],
  ['timeout', undefined, 2, 'queued', 30, 2],
])(
  '%s with Retry-After %s on attempt %i is %s, tried again at %s, endpoint paused until %s',
  (status, after, attempt, state, next, pause) => {
    const answer =
      status === 'timeout'
        ? { answered: false, failure: status }
        : { answered: true, status, headers: { 'retry-after': after } };
    const verdict = verdictOn(answer, attempt, second(0), 0);
    expect([verdict.state, verdict.nextAttemptAt, verdict.pauseUntil]).toEqual([state, second(next), second(pause)]);
  },
);
