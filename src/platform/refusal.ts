import type { ErrorCode, ProblemDetails } from '../contract/errors.ts';

/** An expected "no". Throwing it rolls the transaction back and answers with a problem document. */
export class Refusal extends Error {
  constructor(
    readonly code: ErrorCode,
    readonly details: ProblemDetails = {},
  ) {
    super(details.detail ?? code);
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
