import type { PoolClient, QueryConfig, QueryResult, QueryResultRow } from 'pg';

export const LIVE = `status IN ('offered', 'held', 'confirmed')`;

/** As much of a connection as loading and saving use. */
export interface Client extends Pick<PoolClient, 'connection'> {
  query: <Row extends QueryResultRow>(statement: QueryConfig) => Promise<QueryResult<Row>>;
}

export type Statement<Row> = (client: Client, ...values: unknown[]) => Promise<Row[]>;

/** A named statement, which each connection parses and plans once. */
export function statement<Row extends QueryResultRow>(name: string, text: string): Statement<Row> {
  return async (client, ...values) => (await client.query<Row>({ name, text, values })).rows;
}

/** An array of ids as a parameter. They need no quoting, which the driver would do for each one. */
export function idList(ids: Iterable<string>): string {
  return `{${[...ids].join(',')}}`;
}
