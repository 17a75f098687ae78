import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { Refusal } from '../refusal.ts';
import type { Signals } from '../signals.ts';

/** Send this topic with a person's or token's id after a role or session of theirs is taken away. */
export const ACCESS_CHANGED = 'access';

const HEARTBEAT_MS = 25_000;
/** A client this far behind is dropped; it reconnects and reads afresh. So a stalled one costs bounded memory. */
const MAX_UNSENT_BYTES = 64 * 1024;
const MAX_STREAMS = 20_000;

/** Server-sent events, by channel. A stream is authorised when it opens, so it is ended when its caller's access changes. */
export class Streams {
  readonly #channels = new Map<string, Set<ServerResponse>>();
  readonly #callers = new Map<ServerResponse, string | undefined>();

  constructor(server: FastifyInstance, signals: Signals) {
    const heartbeat = setInterval(() => this.#write(this.#callers.keys(), ':\n\n'), HEARTBEAT_MS).unref();
    signals.on(ACCESS_CHANGED, (callerIds) => {
      const changed = callerIds && new Set<string | undefined>(callerIds);
      for (const [response, callerId] of this.#callers) if (changed?.has(callerId) ?? true) response.end();
    });
    server.addHook('preClose', (done) => {
      clearInterval(heartbeat);
      for (const response of this.#callers.keys()) response.destroy();
      done();
    });
  }

  get size(): number {
    return this.#callers.size;
  }

  /** The channels that someone is listening to. */
  get channels(): string[] {
    return [...this.#channels.keys()];
  }

  has(channel: string): boolean {
    return this.#channels.has(channel);
  }

  /** Turns the reply into a stream of these channels. */
  open(reply: FastifyReply, channels: readonly string[]): void {
    if (this.size >= MAX_STREAMS) throw new Refusal('busy', { limit: MAX_STREAMS, retryAfter: 10 });
    const response = reply.hijack().raw;
    if (response.destroyed) return;
    response.writeHead(200, {
      ...(reply.getHeaders() as OutgoingHttpHeaders),
      'content-type': 'text/event-stream',
      'x-accel-buffering': 'no',
    });
    response.write('retry: 2000\n\n');
    this.#callers.set(response, reply.request.caller?.id);
    for (const channel of channels)
      this.#channels.set(channel, (this.#channels.get(channel) ?? new Set()).add(response));
    response.once('close', () => {
      this.#callers.delete(response);
      for (const channel of channels) {
        const listeners = this.#channels.get(channel);
        if (listeners?.delete(response) && listeners.size === 0) this.#channels.delete(channel);
      }
    });
  }

  send(channel: string, data: unknown): void {
    this.#write(this.#channels.get(channel) ?? [], Buffer.from(`data: ${JSON.stringify(data)}\n\n`));
  }

  /** Makes its listeners reconnect, and so be authorised again. */
  end(channel: string): void {
    for (const response of this.#channels.get(channel) ?? []) response.end();
  }

  #write(responses: Iterable<ServerResponse>, chunk: string | Buffer): void {
    for (const response of responses) {
      if (response.writableLength > MAX_UNSENT_BYTES) response.destroy();
      else if (!response.writableEnded) response.write(chunk);
    }
  }
}
