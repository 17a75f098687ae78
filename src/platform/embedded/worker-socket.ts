import { Duplex } from 'node:stream';
import type { Worker } from 'node:worker_threads';
import type { FromWorker, ToWorker } from './messages.ts';

type Done = (error?: Error | null) => void;

let connections = 0;

/** What the `pg` driver takes for a TCP socket, so that both databases have one driver and one dialect. */
export class WorkerSocket extends Duplex {
  readonly #connection = ++connections;

  constructor(private readonly worker: Worker) {
    super();
    worker.on('message', this.#receive);
  }

  connect(): void {
    process.nextTick(() => this.emit('connect'));
  }

  setNoDelay(): void {}

  ref(): void {}

  unref(): void {}

  override _read(): void {}

  /** The driver corks the messages of one statement, so they arrive here together and cost one trip to the worker. */
  override _writev(writes: { chunk: Buffer }[], done: Done): void {
    // A Buffer is often a view of a shared pool, all of which would be copied to the other thread.
    const bytes = new Uint8Array(Buffer.concat(writes.map((write) => write.chunk)));
    this.worker.postMessage({ connection: this.#connection, bytes } satisfies ToWorker, [bytes.buffer]);
    done();
  }

  override _final(done: Done): void {
    done();
    this.destroy();
  }

  override _destroy(error: Error | null, done: Done): void {
    this.worker.off('message', this.#receive);
    done(error);
  }

  readonly #receive = (message: FromWorker): void => {
    if (!('bytes' in message) || message.connection !== this.#connection) return;
    this.push(Buffer.from(message.bytes.buffer, message.bytes.byteOffset, message.bytes.length));
  };
}
