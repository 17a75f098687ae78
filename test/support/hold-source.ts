import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

/** A hold for the morning group, live until 2 April 2027 11:00 in Moscow. */
export function aRow(holdId = 'h1', fields = {}) {
  return {
    holdId,
    personId: `person-of-${holdId}`,
    groupId: 'yoga',
    groupName: 'Утренняя йога',
    priceMinor: 480_000,
    heldUntil: '2027-04-02T11:00:00+03:00',
    expired: false,
    ...fields,
  };
}

/**
 * Another system's list of holds, on loopback. It sends `answer` as JSON, or lets it write the response when it is
 * a function. `requests` are those it has had.
 */
export async function startHoldSource(answer = []) {
  const source = { answer, requests: [] };
  const server = createServer((request, response) => {
    source.requests.push(request);
    if (typeof source.answer === 'function') source.answer(response, request);
    else response.setHeader('content-type', 'application/json').end(JSON.stringify(source.answer));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(source, { url: `http://127.0.0.1:${server.address().port}/holds` });
}

/** Such a system, added to the world. `poll(answer)` polls it a second later, and gives the result. */
export async function aSource(world, fields = {}) {
  const source = await startHoldSource();
  const { id } = await world.admin.ok.post('/hold-sources', { name: 'Club', url: source.url, ...fields });
  return Object.assign(source, {
    id,
    poll(answer = source.answer) {
      source.answer = answer;
      world.clock.advance('PT1S');
      return world.admin.ok.post(`/hold-sources/${id}/poll`);
    },
    read: () => world.admin.ok.get(`/hold-sources/${id}`),
    tasks: async () => (await world.admin.ok.get(`/tasks?sourceId=${id}&limit=1000`)).items,
  });
}

/** Tasks in short, sorted: `['HOLD expired', 'HOLD_EXPIRED open']`. */
export function inShort(tasks) {
  return tasks.map((task) => `${task.kind} ${task.closeReason ?? task.state}`).sort();
}
