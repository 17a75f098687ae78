import { once } from 'node:events';
import { get } from 'node:http';
import { setImmediate as aMoment } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { anEvent, aPerson } from '../support/builders.ts';
import { startWorld } from '../support/world.ts';

/** Several times what the sockets' own buffers take on loopback. */
const MOST_BYTES = 100_000_000;
const MESSAGE = 'x'.repeat(16_000);

test('a stream that is not read is dropped, and the others go on', async () => {
  const world = await startWorld({ listen: true });
  const event = await anEvent(world);
  const headers = { authorization: `Bearer ${(await aPerson(world)).token}` };
  async function open() {
    const [stream] = await once(
      get(`${world.url}/api/v1/events/${event.id}/live`, { agent: false, headers }),
      'response',
    );
    onTestFinished(() => stream.destroy());
    return stream.on('error', () => undefined);
  }
  const [reading] = [await open(), await open()];
  let tail = '';
  reading.on('data', (chunk) => (tail = (tail + chunk).slice(-20)));

  const { streams } = world.app.platform;
  const [channel] = streams.channels;
  for (let sent = 0; streams.size === 2 && sent < MOST_BYTES; sent += MESSAGE.length) {
    streams.send(channel, MESSAGE);
    await aMoment();
  }
  expect(streams.size).toBe(1);
  streams.send(channel, 'the last');
  await expect.poll(() => tail).toContain('the last');
});
