import pg from 'pg';
import { type Logger, pino } from 'pino';
import type { Settings } from './settings.ts';

export function createLog(level: Settings['LOG_LEVEL']): Logger {
  return pino({ level, base: undefined, timestamp: pino.stdTimeFunctions.isoTime, serializers: { err: describe } });
}

/** An error's other properties quote rows, addresses and requests, and so may the database's own message. */
function describe(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const quotesValue = error instanceof pg.DatabaseError && error.code?.startsWith('22');
  return {
    type: error.constructor.name,
    code: 'code' in error ? error.code : undefined,
    message: quotesValue ? 'The database refused a value' : error.message,
    at: error.stack?.split('\n').flatMap((line) => /^\s+at (.*)/.exec(line)?.[1] ?? []),
    cause: error.cause === undefined ? undefined : describe(error.cause),
  };
}
