import { sql } from 'kysely';
import { expect, test, vi } from 'vitest';
import { Lanes, MAX_QUEUE } from '../../src/seats/engine/lanes.ts';
import { anEvent, aPerson, somePeople } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';
import { book, freePlaces, refusalOf } from './steps.ts';

const quiet = { env: { LOG_LEVEL: 'silent' } };

test('a command that the database refuses fails alone', async () => {
  const world = await startWorld(quiet);
  const slot = await (await anEvent(world)).slot({ capacity: 3 });
  const people = await somePeople(world, 3);
  await sql`ALTER TABLE bookings ADD CHECK (comment <> 'poison')`.execute(world.db);
  const comments = ['fine', 'poison', 'fine'];
  const answers = people.map((person, index) =>
    refusalOf(person.post('/bookings', { slotId: slot.id, comment: comments[index] })),
  );
  expect(await Promise.all(answers)).toEqual(['201', '500 internal', '201']);
});

test('a commit whose answer was lost is not done twice', async () => {
  const world = await startWorld(quiet);
  const event = await anEvent(world, { service: { price: { amountMinor: 100, currency: 'RUB' } } });
  const { id } = await book(await aPerson(world), await event.slot());
  const { database } = world.app.platform;
  const onConnection = database.onConnection.bind(database);
  const turns = vi.spyOn(database, 'onConnection').mockImplementationOnce(async (work) => {
    await onConnection(work);
    throw new Error('Connection terminated unexpectedly');
  });
  const { booking } = await world.admin.ok.post(`/bookings/${id}/payments`, {
    amountMinor: 40,
    currency: 'RUB',
    method: 'cash',
  });
  expect(turns).toHaveBeenCalledTimes(2);
  expect(booking.bill.paidMinor).toBe(40);
  expect(await world.db.selectFrom('ledger').select('id').execute()).toHaveLength(1);
});

test('a stuck event answers that it is busy, and other events go on', async () => {
  const world = await startWorld({ ...quiet, connections: 3 });
  const [stuck, other] = [await anEvent(world), await anEvent(world)];
  const [stuckSlot, otherSlot] = [await stuck.slot(), await other.slot()];
  const [anna, boris] = await somePeople(world, 2);
  await world.app.platform.database.transaction(async (tx) => {
    await tx.selectFrom('events').select('id').where('id', '=', stuck.id).forUpdate().execute();
    const waiting = anna.post('/bookings', { slotId: stuckSlot.id });
    await book(boris, otherSlot);
    expect(await waiting).toMatchObject({ status: 503, headers: { 'retry-after': '1' }, body: { code: 'busy' } });
  }, "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '60s'");
  expect(await freePlaces(world, stuck)).toEqual([1]);
});

test('past its limit a queue refuses at once, and still answers everyone in it', async () => {
  const lanes = new Lanes({ run: async (_eventId, orders) => ({ outcomes: orders.map(() => ({})) }) });
  const answers = await Promise.allSettled(Array.from({ length: MAX_QUEUE + 1 }, () => lanes.submit('event', {})));
  expect(answers.filter(({ status }) => status === 'rejected')).toMatchObject([
    { reason: { code: 'busy', details: { limit: MAX_QUEUE, retryAfter: 1 } } },
  ]);
});
