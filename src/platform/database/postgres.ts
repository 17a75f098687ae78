import type { Engine } from './database.ts';

/**
 * An instance that is paused in the middle of a transaction would keep its locks for ever. Ending its session costs
 * that instance a retry; waiting for it would stop an event for everyone. Longer work raises this with SET LOCAL.
 */
const IDLE_IN_TRANSACTION_MS = 10_000;

export function postgresEngine(url: string, connections: number): Engine {
  return {
    kind: 'postgres',
    connection: {
      connectionString: url,
      application_name: 'slotkeeper',
      max: connections,
      connectionTimeoutMillis: 10_000,
      idleTimeoutMillis: 60_000,
      keepAlive: true,
      idle_in_transaction_session_timeout: IDLE_IN_TRANSACTION_MS,
      // Compiling a plan takes longer than any of our statements runs. A server that is tuned to answer before it
      // has written could lose a booking that we have confirmed.
      options: '-c TimeZone=UTC -c jit=off -c synchronous_commit=on',
    },
  };
}
