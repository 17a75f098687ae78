import pg from 'pg';
import type { Logger } from 'pino';
import type { Database } from './database/database.ts';
import { newId } from './ids.ts';

/** The keys that changed, or null when signals may have been missed and anything may have. */
type Listener = (keys: readonly string[] | null) => void;

const CHANNEL = 'slotkeeper';
const GATHER_MS = 100;
const RECONNECT_MS = 1000;
/** A notification carries at most 8,000 bytes, and a key is at most two ids. */
const KEYS_PER_NOTIFICATION = 90;

/**
 * Tells this instance at once, and the others a moment later, that something changed. A signal is a hint to read
 * again: it may be lost, so nothing but freshness depends on one. Send it after the commit.
 */
export class Signals {
  readonly #instance = newId();
  readonly #listeners = new Map<string, Listener[]>();
  #unsent = new Map<string, Set<string>>();
  #sendTimer: NodeJS.Timeout | undefined;
  #reconnectTimer: NodeJS.Timeout | undefined;
  #connection: pg.Client | undefined;

  constructor(
    private readonly database: Database,
    private readonly log: Logger,
  ) {}

  on(topic: string, listener: Listener): void {
    this.#listeners.set(topic, [...(this.#listeners.get(topic) ?? []), listener]);
  }

  send(topic: string, keys: readonly string[]): void {
    this.#tell(topic, keys);
    if (!this.#connection) return;
    const unsent = this.#unsent.get(topic) ?? new Set();
    for (const key of keys) unsent.add(key);
    this.#unsent.set(topic, unsent);
    this.#sendTimer ??= setTimeout(() => void this.#notifyOthers(), GATHER_MS);
  }

  /** The embedded database has no other instances, and no connection to spare. */
  async start(): Promise<void> {
    if (this.database.engine.kind === 'postgres') await this.#listen();
  }

  async stop(): Promise<void> {
    clearTimeout(this.#reconnectTimer);
    await this.#notifyOthers();
    const connection = this.#connection;
    this.#connection = undefined;
    await connection?.end();
  }

  #tell(topic: string, keys: readonly string[] | null): void {
    for (const listener of this.#listeners.get(topic) ?? []) listener(keys);
  }

  async #listen(): Promise<void> {
    const connection = (this.#connection = new pg.Client(this.database.engine.connection));
    connection.on('error', (error) => this.log.warn({ err: error }, 'lost the connection that hears other instances'));
    connection.once('end', () => {
      if (this.#connection === connection) this.#reconnectTimer = setTimeout(() => void this.#listen(), RECONNECT_MS);
    });
    connection.on('notification', ({ payload = '' }) => {
      const [instance, topic = '', ...keys] = payload.split(' ');
      if (instance !== this.#instance) this.#tell(topic, keys);
    });
    try {
      await connection.connect();
      await connection.query(`LISTEN ${CHANNEL}`);
      for (const topic of this.#listeners.keys()) this.#tell(topic, null);
    } catch {
      await connection.end();
    }
  }

  async #notifyOthers(): Promise<void> {
    clearTimeout(this.#sendTimer);
    this.#sendTimer = undefined;
    const payloads: string[] = [];
    for (const [topic, unsent] of this.#unsent) {
      const keys = [...unsent];
      while (keys.length > 0)
        payloads.push([this.#instance, topic, ...keys.splice(0, KEYS_PER_NOTIFICATION)].join(' '));
    }
    this.#unsent = new Map();
    if (payloads.length === 0) return;
    await this.database.pool
      .query(`SELECT pg_notify('${CHANNEL}', payload) FROM unnest($1::text[]) AS payload`, [payloads])
      .catch((error: unknown) => this.log.warn({ err: error }, 'could not signal other instances'));
  }
}
