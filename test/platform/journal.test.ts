import { expect, test } from 'vitest';
import { advance, numberEntries, record } from '../../src/platform/journal.ts';
import { startWorld } from '../support/world.ts';

async function following(kinds) {
  const world = await startWorld({ connections: 3 });
  const { database } = world.app.platform;
  const seen = [];
  const follower = { name: 'test', kinds, handle: async (_tx, entries) => seen.push(...entries.map((e) => e.kind)) };
  const write = (tx, kind) => record(tx, { actorId: null, now: world.clock.now() }, { kind });
  const catchUp = async () => {
    await numberEntries(database);
    await advance(database, follower);
  };
  return { database, seen, follower, write, catchUp };
}

test('a follower gets an entry whose transaction committed after a later one', async () => {
  const { database, seen, write, catchUp } = await following(['test.']);
  await database.transaction(async (slow) => {
    await write(slow, 'test.slow');
    await database.transaction((quick) => write(quick, 'test.quick'));
    await catchUp();
  });
  await catchUp();
  await catchUp();
  expect(seen).toEqual(['test.quick', 'test.slow']);
});

test('a follower that fails gets the same entries again, and only the kinds it asked for', async () => {
  const { database, seen, follower, write, catchUp } = await following(['test.wanted']);
  await write(database.db, 'test.wanted');
  await write(database.db, 'test.other');
  await numberEntries(database);
  await expect(advance(database, { ...follower, handle: () => Promise.reject(new Error('down')) })).rejects.toThrow(
    'down',
  );
  await catchUp();
  expect(seen).toEqual(['test.wanted']);
});

test('numbering can be put off until the oldest entry is due, and then keeps the order', async () => {
  const { database, seen, follower } = await following(['test.']);
  const [earlier, due, later] = [0, 1, 2].map((second) => new Date(Date.UTC(2027, 3, 1, 9, 0, second)));
  await numberEntries(database);
  await record(database.db, { actorId: null, now: due }, { kind: 'test.first' });
  await record(database.db, { actorId: null, now: later }, { kind: 'test.second' });
  expect(await numberEntries(database, earlier)).toBe(0);
  expect(await numberEntries(database, due)).toBe(2);
  await advance(database, follower);
  expect(seen).toEqual(['test.first', 'test.second']);
});
