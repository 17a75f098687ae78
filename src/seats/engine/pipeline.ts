import type { Client } from './statement.ts';

/**
 * Sends statements in one write and waits for them all. When one fails so do those behind it, perhaps sooner as
 * promises go, and only the first one's error says why and whether trying again may help.
 */
export async function pipeline<const Sent extends readonly unknown[]>(
  { connection: { stream } }: Client,
  send: () => Sent,
): Promise<{ -readonly [Index in keyof Sent]: Awaited<Sent[Index]> }> {
  stream.cork();
  process.nextTick(() => stream.uncork());
  const sent = send();
  for (const result of await Promise.allSettled(sent)) if (result.status === 'rejected') throw result.reason;
  return Promise.all(sent);
}
