import type { Page } from '../../src/contract/common.ts';
import { call, sendOnce } from './api.ts';
import {
  type AnswerOf,
  type AnyParams,
  type Args,
  type BodyOf,
  type IdsOf,
  type ItemOf,
  type ListRoute,
  type Method,
  type Params,
  type Part,
  pathOf,
  type Route,
} from './routes.ts';

interface Keyed {
  /** An Idempotency-Key from `newKey`, for a form that must act once even if it is edited, or a call nobody asked for. */
  key?: string;
}

type Call<M extends Method> = <R extends Route<M>>(route: R, ...params: Args<Params<M, R>>) => Promise<AnswerOf<M, R>>;

type CallWithBody<M extends Method, More = object> = <R extends Route<M>>(
  route: R,
  ...params: Args<Params<M, R> & Part<'body', BodyOf<M, R>> & More>
) => Promise<AnswerOf<M, R>>;

/** `api.post('/bookings/{id}/move', { id, body: { slotId } })`. A refusal is thrown as an `ApiError`. */
export const api = {
  get: call.bind(null, 'get') as Call<'get'>,
  post: post as CallWithBody<'post', Keyed>,
  put: call.bind(null, 'put') as CallWithBody<'put'>,
  patch: call.bind(null, 'patch') as CallWithBody<'patch'>,
  delete: call.bind(null, 'delete') as Call<'delete'>,
  /** Every page of a list. */
  all: readAll as <R extends ListRoute>(route: R, ...params: Args<Params<'get', R>>) => Promise<ItemOf<R>[]>,
};

function post(route: string, { body = {}, ...params }: AnyParams & Keyed & { body?: object } = {}): Promise<unknown> {
  const send = (key: string): Promise<unknown> => call('post', route, { ...params, body, key });
  if (params.key) return send(params.key);
  const dryRun = params.query?.dryRun ?? ('dryRun' in body && body.dryRun);
  return sendOnce(JSON.stringify([pathOf(route, params), params.query, body]), dryRun, send);
}

export async function readAll(route: string, params: AnyParams = {}): Promise<unknown[]> {
  const items: unknown[] = [];
  let cursor: string | null = null;
  do {
    const page = (await call('get', route, {
      ...params,
      query: { ...params.query, limit: 1000, cursor },
    })) as Page<unknown>;
    items.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return items;
}

/** A POST that still lacks its body, to hand to a hook that sends one. */
export interface Post<Body, Answer = unknown> {
  path: string;
  send: (body: Body, options?: Keyed & { query?: { dryRun: true } }) => Promise<Answer>;
}

export const postTo = ((route: string, ids?: AnyParams): Post<object> => ({
  path: pathOf(route, ids),
  send: (body, options) => post(route, { ...ids, ...options, body }),
})) as <R extends Route<'post'>>(
  route: R,
  ...ids: Args<IdsOf<'post', R>>
) => Post<BodyOf<'post', R>, AnswerOf<'post', R>>;
