import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/**
 * A webhook endpoint on loopback. `calls` holds `{headers, raw, body}`; `received(count)` waits for that many.
 * `answers` is a queue of `[status, headers]`, after which it answers 204. A `silent` one never answers.
 */
export async function startReceiver({ silent = false } = {}) {
  const arrivals = new EventEmitter();
  const [calls, answers] = [[], []];
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    calls.push({ headers: request.headers, raw, body: JSON.parse(raw) });
    arrivals.emit('call');
    if (!silent) response.writeHead(...(answers.shift() ?? [204])).end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  async function received(count) {
    while (calls.length < count) await once(arrivals, 'call');
  }
  return { url: `http://127.0.0.1:${server.address().port}/hook`, calls, answers, received };
}
