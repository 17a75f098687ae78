import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startPostgres } from '../../scripts/postgres.js';
import { anEvent, somePeople } from '../support/builders.ts';
import { startServer } from '../support/process.ts';

test('an instance paused while it has an event’s lock loses it, and gives no place twice when it wakes', async () => {
  const postgres = await startPostgres();
  onTestFinished(postgres.stop);
  const env = { DATABASE_URL: postgres.url };
  const [sleeper, other] = await Promise.all([startServer({ env }), startServer({ env })]);
  const event = await anEvent(sleeper);
  const slot = await event.slot({ start: new Date(Date.now() + 7 * 86_400_000).toISOString() });
  const [anna, boris] = await somePeople(sleeper, 2);

  // The lock is handed to an instance that is already paused: it queues behind us, and then we let go.
  const gate = new pg.Client(postgres.url);
  await gate.connect();
  onTestFinished(() => gate.end());
  await gate.query('BEGIN');
  await gate.query('SELECT FROM events FOR UPDATE');
  const annas = anna.post('/bookings', { slotId: slot.id });
  const someoneWaits = async () => (await gate.query('SELECT FROM pg_locks WHERE NOT granted')).rowCount > 0;
  await vi.waitUntil(someoneWaits, { timeout: 20_000, interval: 10 });
  sleeper.child.kill('SIGSTOP');
  await gate.query('COMMIT');

  const answers = [];
  do answers.push((await other.as(boris.token).post('/bookings', { slotId: slot.id })).status);
  while (answers.at(-1) === 503 && answers.length < 6);
  expect(answers.at(-1)).toBe(201);

  sleeper.child.kill('SIGCONT');
  expect([409, 503]).toContain((await annas).status);
  expect((await sleeper.admin.ok.get(`/events/${event.id}/bookings`)).items).toMatchObject([{ personId: boris.id }]);
});
