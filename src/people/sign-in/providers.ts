import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { Flag } from '../../contract/common.ts';
import type { SignInOptions } from '../../contract/sessions.ts';
import { anyone } from '../../platform/http/access.ts';
import { API_PREFIX } from '../../platform/http/api.ts';
import { newToken } from '../../platform/ids.ts';
import type { Platform } from '../../platform/platform.ts';
import { found } from '../../platform/refusal.ts';
import { clearCookie, setCookie, setSessionCookie } from './cookie.ts';
import { admit, type ExternalIdentity } from './identities.ts';
import { openSession } from './sessions.ts';

/** A company's own sign-in service. Its way back is `BASE_URL/api/v1/sign-in/{id}/callback`. */
export interface SignInProvider {
  id: string;
  /** What the button calls it, or null while it is switched off. */
  name: () => string | null | Promise<string | null>;
  /** Where to send the browser. */
  start: (trip: Trip) => URL | Promise<URL>;
  /** Who came back, with `state` already checked. Whatever it throws, the sign-in page says that signing in failed. */
  finish: (trip: Trip, query: URLSearchParams) => Promise<ExternalIdentity>;
}

export interface Trip {
  state: string;
  /** Random, known only to this browser, and fit for a PKCE verifier. */
  secret: string;
  callbackUrl: string;
  /** On a shared computer, the service should ask who it is even if it remembers someone. */
  kiosk: boolean;
}

declare module 'fastify' {
  interface FastifyInstance {
    signInProviders: SignInProvider[];
  }
}

export function addSignInProvider({ server }: Platform, provider: SignInProvider): void {
  server.signInProviders.push(provider);
}

export async function listProviders({ server }: Platform): Promise<SignInOptions['providers']> {
  const named = await Promise.all(server.signInProviders.map(async ({ id, name }) => ({ id, name: await name() })));
  return named.flatMap(({ id, name }) => (name === null ? [] : { id, name }));
}

const TRIP_COOKIE = 'slotkeeper_sign_in';
const TRIP_SECONDS = 15 * 60;

/** A page of ours, relative to BASE_URL. Anything else would let a sign-in link lead to another site. */
const OwnPage = z
  .string()
  .max(1500)
  .regex(/^\/(?![/\\])[!-~]*$/)
  .catch('/');
const StartQuery = z.object({ next: OwnPage.default('/'), kiosk: Flag.default(false) });
type StartQuery = z.infer<typeof StartQuery>;

export function providerRoutes(platform: Platform): void {
  const { api, server } = platform;
  server.decorate('signInProviders', []);
  api.get(
    '/sign-in/:provider/start',
    { summary: "Send the browser to a company's sign-in service", access: anyone, query: StartQuery },
    async ({ params, query, reply }) => reply.redirect(await leave(platform, params.provider, query, reply), 302),
  );
  api.get(
    '/sign-in/:provider/callback',
    { summary: "Take the browser back from a company's sign-in service", access: anyone },
    async ({ params, request, reply }) =>
      reply.redirect(await comeBack(platform, params.provider, request, reply), 302),
  );
}

/** The trip is kept in the browser's own cookie, so nothing is stored for a stranger and any instance can finish it. */
async function leave(
  platform: Platform,
  id: string,
  { next, kiosk }: StartQuery,
  reply: FastifyReply,
): Promise<string> {
  const provider = await findProvider(platform, id);
  const trip = { state: newToken(), secret: newToken(), callbackUrl: callbackUrl(platform, id), kiosk };
  try {
    const url = await provider.start(trip);
    setCookie(
      reply,
      platform.settings,
      TRIP_COOKIE,
      [id, trip.state, trip.secret, kiosk, next].join(' '),
      TRIP_SECONDS,
    );
    return url.href;
  } catch (error) {
    platform.log.warn({ err: error, provider: id }, 'could not reach a sign-in service');
    return signInPage(platform, 'failed', next);
  }
}

async function comeBack(platform: Platform, id: string, request: FastifyRequest, reply: FastifyReply): Promise<string> {
  const { server, settings, database, clock, log } = platform;
  const provider = await findProvider(platform, id);
  const query = new URL(request.url, settings.BASE_URL).searchParams;
  const [startedAt, state, secret = '', shared, page] = (
    server.parseCookie(request.headers.cookie ?? '')[TRIP_COOKIE] ?? ''
  ).split(' ');
  const [kiosk, next] = [shared === 'true', OwnPage.parse(page)];
  if (startedAt !== id || !state || state !== query.get('state')) return signInPage(platform, 'failed', next);
  clearCookie(reply, settings, TRIP_COOKIE);

  const identity = await provider
    .finish({ state, secret, kiosk, callbackUrl: callbackUrl(platform, id) }, query)
    .catch((error: unknown) => {
      log.warn({ err: error, provider: id }, 'a sign-in service did not say who came');
    });
  if (!identity) return signInPage(platform, 'failed', next);
  const now = clock.now();
  const admission = await database.transaction((tx) => admit(tx, { actorId: null, now }, identity));
  if ('refused' in admission) return signInPage(platform, admission.refused, next);
  setSessionCookie(
    reply,
    settings,
    await openSession(database.db, now, { ...admission, method: 'external', kiosk }),
    kiosk,
  );
  return settings.BASE_URL + next;
}

async function findProvider({ server }: Platform, id: string): Promise<SignInProvider> {
  const provider = found(server.signInProviders.find((listed) => listed.id === id));
  found(await provider.name());
  return provider;
}

function callbackUrl({ settings }: Platform, id: string): string {
  return `${settings.BASE_URL}${API_PREFIX}/sign-in/${id}/callback`;
}

function signInPage({ settings }: Platform, problem: string, next: string): string {
  return `${settings.BASE_URL}/sign-in?${new URLSearchParams({ problem, next }).toString()}`;
}
