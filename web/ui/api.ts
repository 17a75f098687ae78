import type { Page } from '../../src/contract/common.ts';
import type { Problem } from '../../src/contract/errors.ts';
import { apiUrl, embeddedEventId, type Query } from './address.ts';
import { noteServerDate } from './clock.ts';
import { Intentions, newKey } from './intentions.ts';
import { ownerHeader, resetPage } from './page-owner.ts';
import { recall, remember } from './storage.ts';
import { learnZonesIn } from './zones.ts';

/** A refusal by the API. When the server could not be reached, the error is the browser's own TypeError. */
export class ApiError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail ?? problem.code);
  }
}

export function problemOf(error: unknown): Problem | undefined {
  return error instanceof ApiError ? error.problem : undefined;
}

export interface CallOptions {
  query?: Query;
  /** An Idempotency-Key from `newKey`, for a form that must act once even if it is edited, or a call nobody asked for. */
  key?: string;
  signal?: AbortSignal;
}

/** Paths are under `/api/v1`. Name the answer's type: `api.get<Wire<typeof Booking>>(...)`. */
export const api = {
  get: <Answer>(path: string, query?: Query): Promise<Answer> => call('GET', path, undefined, { query }),
  post<Answer>(path: string, body: object = {}, options: CallOptions = {}): Promise<Answer> {
    const send = (key: string): Promise<Answer> => call('POST', path, body, { ...options, key });
    if (options.key) return send(options.key);
    const dryRun = options.query?.dryRun ?? ('dryRun' in body && body.dryRun);
    return sendOnce(JSON.stringify([path, options.query, body]), dryRun, send);
  },
  put: <Answer>(path: string, body: object): Promise<Answer> => call('PUT', path, body),
  patch: <Answer>(path: string, body: object): Promise<Answer> => call('PATCH', path, body),
  delete: <Answer>(path: string, query?: Query): Promise<Answer> => call('DELETE', path, undefined, { query }),
  /** Every page of a list. */
  async all<Item>(path: string, query?: Query): Promise<Item[]> {
    const items: Item[] = [];
    let cursor: string | null = null;
    do {
      const page: Page<Item> = await api.get(path, { ...query, limit: 1000, cursor });
      items.push(...page.items);
      cursor = page.next;
    } while (cursor);
    return items;
  },
};

const intentions = new Intentions((error) => (problemOf(error)?.status ?? 500) < 500);
addEventListener('click', ({ detail }) => (intentions.repeatedGesture = detail > 1), true);
addEventListener('keydown', ({ repeat }) => (intentions.repeatedGesture = repeat), true);

/**
 * Sends a POST with its Idempotency-Key: the same one for a double click, or for another try after a lost answer.
 * `what` is the same for the same request. A dry run changes nothing, so it is nobody's intention.
 */
export function sendOnce<Answer>(
  what: string,
  dryRun: unknown,
  send: (key: string) => Promise<Answer>,
): Promise<Answer> {
  return dryRun ? send(newKey()) : intentions.send(what, send);
}

let widgetToken = embeddedEventId ? recall('sessionStorage', 'token') : null;

/** The widget carries its session as a bearer token, since a frame's cookies may be blocked. Pages use the cookie. */
export function keepToken(token: string | null): void {
  if (!embeddedEventId) return;
  widgetToken = token;
  remember('sessionStorage', 'token', token);
}

/** `fetch` with the session. The widget never sends the cookie, so a framing site cannot borrow a signed-in person. */
export function fetchApi(url: string, init: RequestInit & { headers?: Record<string, string> }): Promise<Response> {
  return fetch(url, {
    ...init,
    credentials: embeddedEventId ? 'omit' : 'same-origin',
    headers: { ...init.headers, ...ownerHeader(), ...(widgetToken && { authorization: `Bearer ${widgetToken}` }) },
  });
}

const MOST_TRIES_WHEN_BUSY = 10;
const MOST_TRIES_WHEN_CUT_OFF = 3;

async function call<Answer>(method: string, path: string, body?: object, options: CallOptions = {}): Promise<Answer> {
  const { query, key, signal } = options;
  const headers = { ...(body && { 'content-type': 'application/json' }), ...(key && { 'idempotency-key': key }) };
  const mayRepeat = method === 'GET' || key !== undefined;
  for (let tries = 1; ; tries++) {
    const askedAt = Date.now();
    let response: Response;
    try {
      response = await fetchApi(apiUrl(path, query), { method, headers, signal, body: JSON.stringify(body) });
    } catch (error) {
      if (!mayRepeat || signal?.aborted || tries >= MOST_TRIES_WHEN_CUT_OFF) throw error;
      await pause(tries);
      continue;
    }
    // An answer that may be cached has the date on which it was first given.
    if (!response.headers.get('cache-control')?.includes('max-age'))
      noteServerDate(response.headers.get('date'), askedAt);
    const retryAfter = Number(response.headers.get('retry-after'));
    if (response.status === 503 && retryAfter && tries < MOST_TRIES_WHEN_BUSY) {
      await pause(retryAfter);
      continue;
    }
    if (response.ok && method !== 'GET' && method !== 'POST') intentions.moveOn();
    return readAnswer(response.status, await response.text());
  }
}

/** Waits a little longer at random, so that a crowd turned away together does not come back together. */
export function pause(seconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, seconds * (1000 + Math.random() * 500)));
}

export async function readAnswer<Answer>(status: number, text: string): Promise<Answer> {
  if (status < 300) {
    await learnZonesIn(text, (timeZone) => api.get('/zone-offsets', { timeZone }));
    return (text ? JSON.parse(text) : undefined) as Answer;
  }
  // A proxy's error page is not a problem document.
  const code = status === 413 ? 'too_large' : status >= 502 ? 'busy' : 'internal';
  const said = text.startsWith('{') ? (JSON.parse(text) as Partial<Problem>) : {};
  if (said.code === 'other_person') resetPage();
  throw new ApiError({ type: 'about:blank', title: '', status, code, ...said });
}
