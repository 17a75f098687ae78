import { stat } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { inHashingQueue, MOST_WAITING } from '../../src/people/sign-in/hashing-queue.ts';
import { aPerson } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';

const password = 'correct horse battery';

test('while passwords are checked, files are still read without waiting for any of them', async () => {
  const world = await startWorld();
  let answered = 0;
  const checks = Array.from({ length: 6 }, (_, login) =>
    world.nobody.post('/sessions/password', { login: String(login), password }).then(() => answered++),
  );
  await Promise.race(checks);
  let reads = 0;
  for (; answered < 3; reads++) await stat('package.json');
  // With all of Node's threads hashing, each read would wait for a check to end.
  expect(reads).toBeGreaterThan(10);
  await Promise.all(checks);
});

test('past the queue, checking and setting a password are refused at once and count as no attempt', async () => {
  const world = await startWorld();
  const anna = await aPerson(world, { personnelNumber: '7' });
  await anna.ok.put('/me/password', { password });
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const queue = Array.from({ length: MOST_WAITING + 2 }, () => inHashingQueue(() => held));

  for (let tries = 0; tries < 12; tries++) {
    const { status, headers, body } = await world.nobody.post('/sessions/password', { login: '7', password });
    expect([status, headers['retry-after'], body.limit]).toEqual([503, '3', MOST_WAITING]);
  }
  expect((await anna.put('/me/password', { password })).status).toBe(503);
  release();
  await Promise.all(queue);
  await world.nobody.ok.post('/sessions/password', { login: '7', password });
});
