import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listTables } from '../../src/operations/backup/tables.ts';
import { aWorldWithEveryRecord } from '../support/every-record.ts';
import { LONG_ENOUGH, SEED, STEPS } from './crowd.ts';
import { objects, odd, valuesFor } from './odd-values.ts';

const CALLS_PER_READ = Math.ceil(Math.sqrt(STEPS) / 8);
const CALLS_PER_WRITE = Math.ceil(Math.sqrt(STEPS) * 0.6);

const NOBODYS_ID = '00000000-0000-4000-8000-000000000000';

/** Where a path's or a field's noun is not its table's name. */
const TABLES = {
  person: 'people',
  pay: 'bookings',
  replaces_booking: 'bookings',
  waitlist: 'waitlist_entries',
  entry: 'waitlist_entries',
  tokens: 'api_tokens',
  specialist: 'resources',
  room: 'resources',
  source: 'hold_sources',
  payment: 'ledger',
  delivery: 'webhook_deliveries',
  id: 'slots',
};

const files = fc.oneof(
  fc.uint8Array({ maxLength: 200 }).map((bytes) => Buffer.from(bytes)),
  fc.constantFrom('PK\x03\x04', '\ufeff', '{"object":{"id":"\\u0000"}}', 'null').map((text) => Buffer.from(text)),
  fc
    .array(odd, { minLength: 3, maxLength: 3 })
    .map((cells) => Buffer.from(`Name;Phone;Department\n${cells.join(';')}`)),
);

test('no route answers odd values with a 5xx, and no job chokes on what was accepted', LONG_ENOUGH, async () => {
  const { world, administrator, anna, source } = await aWorldWithEveryRecord();
  const document = await world.nobody.ok.get('/openapi.json');
  const resolve = (schema) => (schema.$ref ? document.components.schemas[schema.$ref.split('/').pop()] : schema);
  // One call's ids mostly belong to one event, or it would be refused at once.
  const contexts = [];
  for (const { id } of await world.db.selectFrom('events').select('id').orderBy('id').execute()) {
    contexts.push({ url: source.url, resolve, idsFor: await realIds(world, id, [administrator.id]) });
  }
  const callers = fc.constantFrom(...Array(4).fill(administrator), anna, world.admin, world.nobody);
  const routes = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ path, method, operation })),
  );
  expect(routes.length).toBeGreaterThanOrEqual(world.app.platform.routes.length - 1);

  // Reading comes again after writing, to meet what was written. What destroys comes last.
  const destroys = ({ method, path }) =>
    method === 'delete' || /erase|withdraw|sign-out|personal-code|slips/.test(path);
  const reads = routes.filter(({ method }) => method === 'get');
  const writes = routes.filter((route) => route.method !== 'get' && !destroys(route));
  const lastOfAll = routes.filter(destroys).sort((a, b) => /sign-out/.test(a.path) - /sign-out/.test(b.path));
  const faults = [];
  const succeeded = new Set();
  for (const [index, route] of [...reads, ...writes, ...reads, ...lastOfAll].entries()) {
    const anyCall = fc.oneof(...contexts.map((context) => callsOf(route, context)));
    const numRuns = writes.includes(route) ? CALLS_PER_WRITE : CALLS_PER_READ;
    const calls = fc.sample(fc.tuple(anyCall, callers), { seed: SEED + index, numRuns, unbiased: true });
    for (const [{ path, body }, { token }] of calls) {
      const { status, code } = await send(`${world.url}/api/v1${path}`, route.method, body, token);
      if (status < 300) succeeded.add(route);
      // A stand-in that refuses a made-up key is a failure of the other side, and is reported as one.
      if (status >= 500 && code !== 'upstream_failed') {
        faults.push(`${status} ${route.method} ${path.slice(0, 300)} ${JSON.stringify(body)?.slice(0, 500)}`);
      }
    }
  }
  expect(faults).toEqual([]);
  await world.settle();
  // Values that all died in validation would prove nothing.
  expect(succeeded.size / routes.length).toBeGreaterThan(0.5);
});

async function realIds(world, eventId, spared) {
  const { pool } = world.app.platform.database;
  const ids = new Map();
  for (const { name, columns } of await listTables(pool)) {
    if (!columns.some((column) => column.name === 'id' && column.type === 'uuid')) continue;
    const event =
      name === 'events' ? 'id' : columns.some((column) => column.name === 'event_id') ? 'event_id' : '$2::uuid';
    const theirs = `SELECT id FROM ${name} WHERE id <> ALL ($1) AND coalesce(${event}, $2) = $2 ORDER BY id`;
    const { rows } = await pool.query(theirs, [spared, eventId]);
    ids.set(
      name,
      rows.map((row) => row.id),
    );
  }
  const anyId = fc.constantFrom(NOBODYS_ID, ...[...ids.values()].flat());
  return (name) => {
    const noun = name
      .replace(/Ids?$/, '')
      .replace(/-|(?=[A-Z])/g, '_')
      .toLowerCase();
    const own = ids.get(TABLES[noun] ?? noun) ?? ids.get(`${noun}s`);
    return own?.length ? fc.oneof({ arbitrary: fc.constantFrom(...own), weight: 9 }, anyId) : anyId;
  };
}

function callsOf({ path, method, operation: { parameters = [], requestBody } }, context) {
  const inQuery = parameters.filter((parameter) => parameter.in === 'query');
  const query = objects(
    {
      properties: Object.fromEntries(inQuery.map(({ name, schema }) => [name, schema])),
      required: inQuery.filter((parameter) => parameter.required).map(({ name }) => name),
    },
    context,
  );
  const segments = path.split('/').map((segment, index, all) => {
    if (!segment.startsWith('{')) return fc.constant(segment);
    const { schema } = parameters.find(({ name }) => `{${name}}` === segment);
    const name = segment === '{id}' ? `${all[index - 1]}Id` : segment.slice(1, -1);
    return valuesFor(schema, name, context).map(inAddress);
  });
  const json = requestBody?.content['application/json'];
  const body = json ? valuesFor(json.schema, 'body', context) : /get|delete/.test(method) ? fc.constant() : files;
  return fc.tuple(fc.tuple(...segments), query, body).map(([segments, query, body]) => {
    const pairs = Object.entries(query).flatMap(([name, value]) =>
      value === undefined ? [] : `${name}=${inAddress(value)}`,
    );
    return { path: `${segments.join('/')}?${pairs.join('&')}`, body };
  });
}

function inAddress(value) {
  return encodeURIComponent(String(value).toWellFormed().slice(0, 600).toWellFormed());
}

async function send(url, method, body, token) {
  const isFile = Buffer.isBuffer(body);
  const answer = await fetch(url, {
    method: method.toUpperCase(),
    redirect: 'manual',
    body: isFile ? body : JSON.stringify(body),
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(body !== undefined && { 'content-type': isFile ? 'application/octet-stream' : 'application/json' }),
    },
  });
  const { status, headers } = answer;
  if (status >= 500) return { status, code: (await answer.json()).code };
  // A download that fails half-way throws here; a live stream never ends.
  await (headers.get('content-type') === 'text/event-stream' ? answer.body.cancel() : answer.arrayBuffer());
  return { status };
}
