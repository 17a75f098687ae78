import { randomUUID } from 'node:crypto';
import Fastify from 'fastify';
import { onTestFinished } from 'vitest';

const PAGE = 50;

/**
 * A Bitrix24 portal and its OAuth server, on two loopback ports, as their documentation describes them.
 *
 * - `env`: the settings that point a world at both.
 * - `users`, `departments`: what it lists. `notifications`: what it was asked to show.
 * - `signedIn`: the user at the browser, and `callbackUrl`, the return address fixed in the application.
 * - `interfere(method, body)`: may return `[status, answer]` to give in place of the right answer.
 */
export async function startBitrix24() {
  const [site, oauth] = [Fastify({ forceCloseConnections: true }), Fastify({ forceCloseConnections: true })];
  const [codes, tokens] = [new Map(), new Map()];
  const portal = {
    memberId: 'our-portal',
    users: [],
    departments: [{ ID: '1', NAME: 'Завод' }],
    notifications: [],
    calls: [],
    interfere: () => undefined,
    hire(fields = {}) {
      const ID = String(portal.users.length + 1);
      const user = {
        ID,
        ACTIVE: true,
        USER_TYPE: 'employee',
        NAME: `Имя${ID}`,
        LAST_NAME: 'Иванов',
        UF_DEPARTMENT: [1],
        ...fields,
      };
      portal.users.push(user);
      return user;
    },
  };
  const pageOf = (rows, { start = 0 }) => ({
    result: rows.slice(start, start + PAGE),
    total: rows.length,
    ...(start + PAGE < rows.length && { next: start + PAGE }),
  });
  const methods = {
    'department.get': (body) => pageOf(portal.departments, body),
    'user.get'({ FILTER = {}, select, ...body }) {
      const users = portal.users.filter((user) =>
        Object.entries(FILTER).every(([field, value]) => user[field] === value),
      );
      return pageOf(
        users.map((user) => Object.fromEntries(Object.entries(user).filter(([field]) => select.includes(field)))),
        body,
      );
    },
    'im.notify.system.add': (body) => ({ result: portal.notifications.push(body) }),
  };

  site.post('/rest/1/:secret/:method', async ({ params: { secret, method }, body }, reply) => {
    portal.calls.push(method);
    const [status, answer] =
      secret === 'secret'
        ? (portal.interfere(method, body) ?? [200, methods[method](body)])
        : [401, { error: 'NO_AUTH_FOUND' }];
    return reply.code(status).send(answer);
  });
  site.post('/rest/user.current', async ({ body }, reply) =>
    tokens.has(body.auth) ? { result: tokens.get(body.auth) } : reply.code(401).send({ error: 'NO_AUTH_FOUND' }),
  );
  site.get('/oauth/authorize/', async ({ query: { client_id, state } }, reply) => {
    if (client_id !== 'app') return reply.code(400).send('Unknown application');
    const code = randomUUID();
    codes.set(code, portal.signedIn);
    return reply.redirect(`${portal.callbackUrl}?${new URLSearchParams({ code, state, member_id: portal.memberId })}`);
  });
  oauth.get('/oauth/token/', async ({ query: { grant_type, client_id, client_secret, code } }, reply) => {
    const user = codes.get(code);
    const ours = grant_type === 'authorization_code' && client_id === 'app' && client_secret === 'app-secret';
    if (!ours || !codes.delete(code)) return reply.code(400).send({ error: 'invalid_grant' });
    const token = randomUUID();
    tokens.set(token, user);
    return { access_token: token, refresh_token: randomUUID(), member_id: portal.memberId };
  });

  const [siteUrl, oauthUrl] = await Promise.all(
    [site, oauth].map((server) => server.listen({ host: '127.0.0.1', port: 0 })),
  );
  onTestFinished(async () => void (await Promise.all([site.close(), oauth.close()])));
  portal.env = {
    BITRIX24_WEBHOOK_URL: `${siteUrl}/rest/1/secret/`,
    BITRIX24_OAUTH_URL: oauthUrl,
    BITRIX24_CLIENT_ID: 'app',
    BITRIX24_CLIENT_SECRET: 'app-secret',
    BITRIX24_MEMBER_ID: portal.memberId,
  };
  return portal;
}
