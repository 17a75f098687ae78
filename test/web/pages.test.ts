import { beforeAll, expect, test } from 'vitest';
import { anEvent } from '../support/builders.ts';
import { ensureWebBuild } from '../support/web-build.ts';
import { startWorld } from '../support/world.ts';

beforeAll(() => ensureWebBuild());

const getter = (world) => (url, headers) => world.app.platform.server.inject({ url, headers });

test('pages and their compressed, cached assets are served under the path of BASE_URL', async () => {
  const get = getter(await startWorld({ env: { BASE_URL: 'https://example.com/booking' } }));
  const page = await get('/booking/staff/events');
  expect(page.body).toContain('<base href="/booking/" />');
  expect(page.body).not.toMatch(/<script(?![^>]* src=)|https?:/);
  expect(page.headers).toMatchObject({ 'cache-control': 'no-cache', date: 'Thu, 01 Apr 2027 09:00:00 GMT' });

  const script = /src="\.\/(assets\/staff[^"]+)"/.exec(page.body)[1];
  for (const encoding of ['br', 'gzip']) {
    const { headers } = await get(`/booking/${script}`, { 'accept-encoding': encoding });
    expect(headers['content-encoding']).toBe(encoding);
    expect(headers['cache-control']).toContain('immutable');
    expect(headers.vary).toMatch(/accept-encoding/i);
  }
});

test('what is missing from the API or the files is an error, never a page', async () => {
  const get = getter(await startWorld());
  for (const url of [
    '/api/v1/nothing',
    '/assets/gone.js',
    '/favicon.ico',
    '/assets/',
    '/assets/%00',
    '/assets/..%2fvisitor.html',
  ]) {
    const { statusCode, headers } = await get(url);
    expect([400, 403, 404], url).toContain(statusCode);
    expect(headers['content-type'], url).toContain('problem+json');
  }
});

test("only an event's widget may be framed, and only by its listed sites", async () => {
  const world = await startWorld();
  const get = getter(world);
  const listed = await anEvent(world, { embedOrigins: ['https://club.example.com'] });
  const unlisted = await anEvent(world);

  const { headers } = await get(`/embed/${listed.id}`);
  expect(headers['content-security-policy']).toMatch(/frame-ancestors https:\/\/club\.example\.com(;|$)/);
  expect(headers['x-frame-options']).toBeUndefined();
  for (const url of [
    `/embed/${unlisted.id}`,
    '/embed/x',
    `/embed/${listed.id}/staff`,
    `/e/${listed.id}`,
    '/staff',
    '/',
  ]) {
    const { headers } = await get(url);
    expect(headers['content-security-policy'], url).toContain("frame-ancestors 'none'");
    expect(headers['x-frame-options'], url).toBe('DENY');
  }
});
