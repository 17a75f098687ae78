import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import Fastify from 'fastify';
import { expect, onTestFinished, test } from 'vitest';
import { closeConnectionsOnceIdle } from '../../src/operations/closing.ts';
import { sendSpreadsheet } from '../../src/platform/spreadsheets/transfer.ts';
import { writeSpreadsheet } from '../../src/platform/spreadsheets/write.ts';

const FORMATS = ['csv', 'xlsx'];

/** A file of rows that do not compress, and that has no end unless `afterEach` throws. */
function aFile(format, afterEach = () => undefined) {
  function* rows() {
    for (let count = 1; ; count++) {
      yield [randomBytes(1500).toString('base64')];
      afterEach(count);
    }
  }
  return { format, language: 'en', sheets: [{ headings: ['Noise'], rows: rows() }] };
}

async function serving(file) {
  const server = Fastify();
  closeConnectionsOnceIdle(server);
  server.get('/', async (_request, reply) => sendSpreadsheet(reply, 'noise', file));
  onTestFinished(() => server.close());
  return { server, url: await server.listen({ port: 0, host: '127.0.0.1' }) };
}

test.each(FORMATS)('rows are not read far ahead of whoever takes a %s file', async (format) => {
  let read = 0;
  const bytes = writeSpreadsheet(aFile(format, (count) => (read = count)));
  let taken = 0;
  for await (const chunk of bytes) {
    // Each turn lets a writer that does not wait run further ahead.
    for (let turn = 0; turn < 20; turn++) await setImmediate();
    taken += chunk.length;
    expect(read * 1500 - taken).toBeLessThan(4_000_000);
    if (taken > 5_000_000) break;
  }
  expect(read).toBeGreaterThan(2000);
});

const failsMidway = (count) => {
  if (count === 500) throw new Error('The database went away');
};

test.each(FORMATS)('a %s download that fails midway does not end as if whole', async (format) => {
  const { url } = await serving(aFile(format, failsMidway));
  await expect(fetch(url).then((answer) => answer.arrayBuffer())).rejects.toThrow();
});

test('nor does it for a proxy that speaks HTTP/1.0', async () => {
  const { url } = await serving(aFile('csv', failsMidway));
  const socket = connect(new URL(url).port, '127.0.0.1').resume();
  socket.write('GET / HTTP/1.0\r\n\r\n');
  await expect(once(socket, 'end')).rejects.toMatchObject({ code: 'ECONNRESET' });
});

test('a restart does not wait for a download, which fails', async () => {
  const { server, url } = await serving(aFile('csv'));
  const answer = await fetch(url);
  await server.close();
  await expect(answer.arrayBuffer()).rejects.toThrow();
});
