import type { ErrorCode, ProblemDetails } from '../contract/errors.ts';

/** An expected "no". Throwing it rolls the transaction back and answers with a problem document. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    readonly details: ProblemDetails = {},
  ) {
    // Nobody reads its stack, and collecting one would be most of the cost of a full slot's thousand refusals.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(details.detail ?? code);
    Error.stackTraceLimit = stackTraceLimit;
  }
}

export function invalid(field: string, message: string, reason?: string): Refusal {
  return new Refusal('invalid_request', { detail: `${field}: ${message}`, fields: [{ field, message, reason }] });
}

/** The value, or the 404 that also answers for what is someone else's. */
export function found<T>(value: T | null | undefined): T {
  if (value === null || value === undefined) throw new Refusal('not_found');
  return value;
}

/** For a repeated Idempotency-Key whose first answer is gone, or held a secret that has been revoked since. */
export function alreadyDone(): Refusal {
  const detail = 'This request has been carried out, and its answer cannot be given again.';
  return new Refusal('duplicate', { reason: 'already_done', detail });
}
