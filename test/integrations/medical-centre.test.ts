import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { at, book } from '../seats/steps.ts';
import { aPerson } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';

test("the manual's script publishes shifts, receives bookings and reports attendance", async () => {
  const world = await startWorld({ listen: true });
  const event = await world.admin.ok.post('/events', { title: 'Health week', status: 'published' });
  const { token } = await world.admin.ok.post('/tokens', { name: 'Centre', role: 'moderator', eventId: event.id });
  const manual = await readFile(new URL('../../docs/integrators/medical-centre.md', import.meta.url), 'utf8');
  const cwd = await mkdtemp(join(tmpdir(), 'centre-'));
  onTestFinished(() => rm(cwd, { recursive: true }));
  for (const [, name, content] of manual.matchAll(/^`([\w.]+)`:\n\n```\w+\n(.*?)```/gms))
    await writeFile(join(cwd, name), content);
  const env = { SLOTKEEPER_URL: world.url, SLOTKEEPER_TOKEN: token, EVENT_ID: event.id };
  const run = async (...words) =>
    (await promisify(execFile)(process.execPath, ['centre.mjs', ...words], { cwd, env })).stdout;
  const receive = async () => (
    await run('receive'),
    JSON.parse(await readFile(join(cwd, 'appointments.json'), 'utf8')).appointments
  );

  expect(await run('publish', 'shifts.csv')).toBe('added 10, changed 0, removed 0\n');
  expect(await run('publish', 'shifts.csv')).toBe('added 0, changed 0, removed 0\n');
  const slots = (await world.admin.ok.get(`/events/${event.id}/slots`)).items;
  const [anna, boris] = [await aPerson(world, { name: 'Anna' }), await aPerson(world)];
  const [kept, dropped] = [await book(anna, slots.at(-2)), await book(boris, slots[0])];
  expect(Object.keys(await receive())).toEqual([kept.id, dropped.id]);

  await anna.ok.post(`/bookings/${kept.id}/move`, { slotId: slots.at(-1).id });
  await boris.ok.post(`/bookings/${dropped.id}/cancel`);
  expect(await receive()).toEqual({
    [kept.id]: { patient: 'Anna', service: 'Cardiologist', start: '2027-04-05T07:40:00.000Z' },
  });

  world.clock.set(at('10:45'));
  await run('attend', kept.id, 'arrived');
  expect((await world.admin.ok.get(`/bookings/${kept.id}`)).attendance).toBe('arrived');
});
