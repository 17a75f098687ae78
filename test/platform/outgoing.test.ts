import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { callOut, checkAddress, faultOfAddress, refusingLinkLocal } from '../../src/platform/outgoing.ts';

// Refusals are tested on the checks themselves: nothing is ever sent to a link-local address.

test.each([
  ['http://127.0.0.1:8080/holds', undefined],
  ['https://10.1.2.3/hook', undefined],
  ['http://[::1]/', undefined],
  ['https://crm.example.com/holds?club=1', undefined],
  ['http://169.254.10.20/', 'link_local'],
  ['http://0xa9fe0a14/', 'link_local'],
  ['http://169.254.2580/', 'link_local'],
  ['http://[fe80::1]/', 'link_local'],
  ['http://[::ffff:169.254.10.20]/', 'link_local'],
  ['ftp://example.com/', 'not_http'],
  ['example.com/holds', 'not_http'],
])('the address %s has the fault %s', (address, fault) => {
  expect(faultOfAddress(address)).toBe(fault);
  if (fault) expect(() => checkAddress(address)).toThrow(/^url: /);
});

test.each([
  ['10.0.0.1', false],
  ['169.254.10.20', true],
  [[{ address: '10.0.0.1' }, { address: '::1' }], false],
  [[{ address: '10.0.0.1' }, { address: 'fe80::1%eth0' }], true],
])('a name that resolves to %j is refused: %s', async (found, refused) => {
  const lookup = refusingLinkLocal((_name, _options, done) => done(null, found));
  const error = await new Promise((resolve) => lookup('crm.example.com', {}, resolve));
  expect(error !== null).toBe(refused);
});

async function call(handler, options = {}) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return callOut(`http://localhost:${server.address().port}/`, { timeoutMs: 30_000, maxBytes: 10, ...options });
}

test('sends a body and reads the answer', async () => {
  const result = await call((request, response) => request.pipe(response), { method: 'POST', body: 'hello' });
  expect([result.status, String(result.body)]).toEqual([200, 'hello']);
});

test('a redirect is the answer', async () => {
  expect(await call((_, response) => response.writeHead(302, { location: '/' }).end())).toMatchObject({ status: 302 });
});

test('an unwanted body may be of any size', async () => {
  expect(await call((_, response) => response.end('x'.repeat(1e6)), { maxBytes: 0 })).toMatchObject({ status: 200 });
});

test.each([
  ['too_large', (_, response) => response.end('eleven byte'), {}],
  ['cut_off', (_, response) => response.write('[', () => response.destroy()), {}],
  ['unreachable', (request) => request.destroy(), {}],
  ['unreachable', (_, response) => response.writeHead(101, { connection: 'upgrade', upgrade: 'other' }).end(), {}],
  ['timeout', () => undefined, { timeoutMs: 50 }],
  ['timeout', (_, response) => response.write('['), { timeoutMs: 50 }],
])('fails as %s', async (failure, handler, options) => {
  expect(await call(handler, options)).toEqual({ answered: false, failure });
});
