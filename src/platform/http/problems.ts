import { STATUS_CODES } from 'node:http';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import type { ZodError } from 'zod';
import { ERROR_STATUS, type FieldError, type Problem } from '../../contract/errors.ts';
import { transientFailure } from '../database/failures.ts';
import { Refusal } from '../refusal.ts';

/** Answers any error with a problem document. Only an unexpected one is logged, and its cause stays in the log. */
export function sendProblem(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  let refusal = error instanceof Refusal ? error : fromRequestError(error as FastifyError, request);
  if (!refusal) {
    request.log.error({ err: error, route: request.routeOptions.url }, 'a request failed');
    refusal = transientFailure(error)
      ? new Refusal('busy', { detail: 'The database did not answer in time. Try again.', retryAfter: 1 })
      : new Refusal('internal', { requestId: request.id });
  }
  const { code, details } = refusal;
  const status = ERROR_STATUS[code];
  const problem: Problem = { type: 'about:blank', title: STATUS_CODES[status]!, status, code, ...details };
  if (details.retryAfter !== undefined) reply.header('retry-after', details.retryAfter);
  if (status === 401) reply.header('www-authenticate', 'Bearer');
  void reply.code(status).type('application/problem+json; charset=utf-8').send(JSON.stringify(problem));
}

function fromRequestError(error: FastifyError, request: FastifyRequest): Refusal | undefined {
  if (error.statusCode === 413) {
    const limit = request.routeOptions.bodyLimit;
    return new Refusal('too_large', { detail: `The body is over the limit of ${limit} bytes.`, limit });
  }
  if (error.statusCode === 415) return new Refusal('unsupported_media_type', { detail: 'Send application/json.' });
  if (error.code?.startsWith('FST_') && error.statusCode && error.statusCode < 500) {
    const fields = [{ field: error.code.includes('CTP') ? 'body' : 'url', message: error.message }];
    return new Refusal('invalid_request', { detail: error.message, fields });
  }
  // Sending files refuses odd paths and ranges with a bare status.
  if (error.statusCode && error.statusCode < 500 && 'expose' in error) return new Refusal('not_found');
  return undefined;
}

const MAX_FIELDS_NAMED = 50;

export function invalidFields(error: ZodError, part: string): Refusal {
  const fields = error.issues
    .flatMap((issue): FieldError[] =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.map((key) => ({
            field: [...issue.path, key].join('.'),
            message: 'Unknown field',
            reason: issue.code,
          }))
        : [{ field: issue.path.join('.') || part, message: issue.message, reason: issue.code }],
    )
    .slice(0, MAX_FIELDS_NAMED);
  const detail = fields.map(({ field, message }) => `${field}: ${message}`).join('; ');
  return new Refusal('invalid_request', { detail, fields });
}
