import { expect, test } from 'vitest';
import { record } from '../../src/platform/journal.ts';
import { at, book } from '../seats/steps.ts';
import { anEvent, aPerson, staffMember } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';

/** Each call reads on from where the last one stopped. */
function follow(client, query = '') {
  let cursor = '';
  return async () => {
    const items = [];
    for (let more = true; more;) {
      const page = await client.ok.get(`/changes?limit=2&cursor=${cursor}&${query}`);
      items.push(...page.items);
      [cursor, more] = [page.cursor, page.next !== null];
    }
    return items;
  };
}

test('the feed tells every state a booking passes through, to those who may know', async () => {
  const world = await startWorld();
  const team = await world.admin.ok.post('/teams', { name: 'Club' });
  const event = await anEvent(world, { teamId: team.id, service: { price: { amountMinor: 100, currency: 'RUB' } } });
  const foreign = await anEvent(world);
  const annex = await event.addLocation();
  const [first, second] = [await event.slot(), await event.slot({ start: at('12:00'), locationId: annex.id })];
  const anna = await aPerson(world);
  const booking = await book(anna, first);
  await book(anna, await foreign.slot({ start: at('15:00') }));
  await anna.ok.post(`/bookings/${booking.id}/move`, { slotId: second.id });
  const manager = await staffMember(world, 'manager', { teamId: team.id });
  const read = follow(manager);

  expect(await read()).toMatchObject([
    { type: 'booking.created', data: { id: booking.id, personId: anna.id, status: 'held', slotId: first.id } },
    { type: 'booking.moved', data: { status: 'held', slotId: second.id, fromSlotId: first.id, start: second.start } },
  ]);
  expect(await read()).toEqual([]);
  world.clock.advance('PT25H');
  await world.settle();
  expect(await read()).toMatchObject([{ type: 'booking.expired', data: { status: 'expired' } }]);

  const local = await staffMember(world, 'moderator', { locationId: event.location.id });
  expect((await follow(local)()).map(({ type }) => type)).toEqual(['booking.created', 'booking.moved']);
  expect(await follow(world.admin)()).toHaveLength(4);
  expect(await follow(world.admin, `eventId=${foreign.id}`)()).toHaveLength(1);
  expect((await manager.get(`/changes?eventId=${foreign.id}`)).status).toBe(404);
});

test('the feed never skips a transaction that committed late', async () => {
  const world = await startWorld({ connections: 4 });
  const slot = await (await anEvent(world)).slot();
  const { id, eventId } = await book(await aPerson(world), slot);
  const read = follow(world.admin);
  await read();

  async function begin(revision) {
    let commit, written;
    const [mayCommit, isWritten] = [
      new Promise((resolve) => (commit = resolve)),
      new Promise((resolve) => (written = resolve)),
    ];
    const data = { slotId: slot.id, status: 'confirmed', heldUntil: null, revision };
    const done = world.app.platform.database.transaction(async (tx) => {
      await record(
        tx,
        { actorId: null, now: world.clock.now() },
        { kind: 'booking.rescheduled', eventId, subjectId: id, data },
      );
      written();
      await mayCommit;
    });
    await isWritten;
    return () => (commit(), done);
  }
  const [commitEarlier, commitLater] = [await begin(1), await begin(2)];
  await commitLater();
  expect(await read()).toMatchObject([{ data: { revision: 2 } }]);
  await commitEarlier();
  expect(await read()).toMatchObject([{ data: { revision: 1 } }]);
});

test('a cursor from beyond a restored backup is refused rather than skipping what follows', async () => {
  const [before, restored] = [await startWorld(), await startWorld()];
  before.clock.advance('PT1H');
  for (const world of [before, restored, restored]) await anEvent(world);
  const { cursor } = await before.admin.ok.get('/changes');
  await restored.settle();
  expect((await restored.admin.get(`/changes?cursor=${cursor}`)).body).toMatchObject({
    code: 'stale',
    reason: 'restored',
  });
});
