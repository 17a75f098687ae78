import type { WebhookDeliveryState } from '../../contract/integrations.ts';
import type { OutgoingResult } from '../../platform/outgoing.ts';
import { retryAfter } from '../../platform/retry.ts';

export interface Verdict {
  state: WebhookDeliveryState;
  nextAttemptAt: Date | null;
  /** The HTTP status, or why there was none. */
  result: string;
  /** Set when the endpoint as a whole should be left alone until then. */
  pauseUntil?: Date;
  /** It has asked to hear no more. */
  gone?: true;
}

const MINUTE = 60;
const HOUR = 3600;
const RETRY_SECONDS = [4, 30, 5 * MINUTE, 30 * MINUTE, 2 * HOUR, 5 * HOUR, 10 * HOUR, 14 * HOUR, 20 * HOUR, 24 * HOUR];
const OVERLOADED = [429, 502, 503, 504];
const PAUSE_SECONDS = 2;

/** What follows a delivery's `attempt`th attempt. `luck`, from 0 to 1, spreads retries by up to a tenth. */
export function verdictOn(answer: OutgoingResult, attempt: number, now: Date, luck: number): Verdict {
  const inSeconds = (seconds: number): Date => new Date(now.getTime() + seconds * 1000);
  const status = answer.answered ? answer.status : 0;
  const result = answer.answered ? String(status) : answer.failure;
  if (status >= 200 && status < 300) return { state: 'delivered', nextAttemptAt: null, result };
  if (status === 410) return { state: 'failed', nextAttemptAt: null, result, gone: true };

  const asked = answer.answered ? secondsAsked(answer.headers['retry-after'], now) : 0;
  const retryAt = retryAfter(RETRY_SECONDS, attempt, now, 1 + luck / 10);
  return {
    state: retryAt ? 'queued' : 'failed',
    nextAttemptAt: retryAt && (retryAt > inSeconds(asked) ? retryAt : inSeconds(asked)),
    result,
    ...((!answer.answered || OVERLOADED.includes(status)) && { pauseUntil: inSeconds(Math.max(asked, PAUSE_SECONDS)) }),
  };
}

/** Retry-After is seconds or a date. More than an hour is more likely a mistake than a wish. */
function secondsAsked(header: string | undefined = '', now: Date): number {
  const seconds = /^\d+$/.test(header) ? Number(header) : (Date.parse(header) - now.getTime()) / 1000;
  return Math.min(seconds || 0, HOUR);
}
