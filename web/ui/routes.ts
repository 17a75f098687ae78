import { defaultPathSerializer } from 'openapi-fetch';
import type { paths } from '../../.cache/api-types.ts';
import { apiUrl, type Query } from './address.ts';

// What docs/openapi.json says of each route. `node scripts/api-types.js` generates `paths` from it.

export type Method = 'get' | 'post' | 'put' | 'patch' | 'delete';

/** Such as `/events/{id}/slots`. */
export type Route<M extends Method> = {
  [R in keyof paths]: paths[R] extends Record<M, object> ? R : never;
}[keyof paths];

type Operation<M extends Method, R> = R extends keyof paths ? paths[R][M] : never;

interface Json<Content> {
  content: { 'application/json': Content };
}

export type AnswerOf<M extends Method, R> =
  Operation<M, R> extends { responses: { 200: Json<infer Answer> } | { 201: Json<infer Answer> } } ? Answer : unknown;

export type BodyOf<M extends Method, R> = Operation<M, R> extends { requestBody: Json<infer Body> } ? Body : object;

/** A value that is null is left out, and a boolean is written as text. */
type Loose<Fields> = { [Name in keyof Fields]: Fields[Name] | null | (string extends Fields[Name] ? boolean : never) };

export type QueryOf<M extends Method, R> =
  Operation<M, R> extends { parameters: { query?: never } }
    ? Record<string, never>
    : Operation<M, R> extends { parameters: { query?: infer Fields } }
      ? Loose<NonNullable<Fields>>
      : never;

/** The values for the route's braces. */
export type IdsOf<M extends Method, R> = Operation<M, R> extends { parameters: { path: infer Ids } } ? Ids : object;

/** A member that may be left out when nothing in it is required. */
export type Part<Name extends string, Fields> =
  Record<never, never> extends Fields ? { [Key in Name]?: Fields } : { [Key in Name]: Fields };

/** The same for an argument, and those that follow it. */
export type Args<First, Rest extends unknown[] = []> =
  Record<never, never> extends First ? [params?: First, ...Partial<Rest>] : [params: First, ...Partial<Rest>];

/** `{ id, query }` */
export type Params<M extends Method, R> = IdsOf<M, R> & Part<'query', QueryOf<M, R>>;

export type ListRoute = {
  [R in Route<'get'>]: AnswerOf<'get', R> extends { next: string | null } ? R : never;
}[Route<'get'>];

export type ItemOf<R> = AnswerOf<'get', R> extends { items: (infer Item)[] } ? Item : never;

/** Any route's parameters, for code that has left the checking to its signature. */
export type AnyParams = Record<string, unknown> & { query?: Query };

/** The route with its braces filled in. */
export function pathOf(route: string, params: object = {}): string {
  return defaultPathSerializer(route, { ...params });
}

/** For a link that downloads a file, or leads to a redirect. */
export function routeUrl<R extends Route<'get'>>(route: R, ...[params]: Args<Params<'get', R>>): string {
  return apiUrl(pathOf(route, params), (params as AnyParams | undefined)?.query);
}
